//! From a rule's file and the choices made for it to a rule that is ready to run.

mod matcher;
mod message;
mod named;
mod selector;

use std::cell::Cell;
use std::collections::BTreeMap;

use clap::ValueEnum;
use toml::Spanned;

use super::check::{Anchor, Check, CheckLevel, Conditions, EditPlan};
use super::pattern::PatternBudget;
use super::selector::{Count, Selector};
use super::toml_value::{Params, TomlValue};
use super::written::{self, RuleFile, Tuning};
use super::{Condition, Level, Preset, Rule, Safety, Source};
use crate::text::PublicName;
use crate::text::error::{SetupError, SourceFile};

/// The `severity` of a check that takes its level from the node that it selects.
const NODE: &str = "node";

/// What the user chose for one rule.
#[derive(Clone, Copy, Default)]
pub struct RuleOptions<'a> {
    pub preset: Preset,
    pub level: Option<Level>,
    /// What each config says of it, the nearest last. Their levels are in `level` already.
    pub tunings: &'a [(&'a Tuning, &'a SourceFile)],
    /// Shared by all the rules of a policy.
    pub budget: Option<&'a PatternBudget>,
}

impl Rule {
    pub fn compile(source: Source, options: RuleOptions<'_>) -> Result<Self, SetupError> {
        if options.level.is_none() && options.tunings.is_empty() && source.is_dormant(options.preset) {
            return Ok(Self::dormant(source));
        }
        let mut written = source.definition()?;
        let preset = written.preset.get(&options.preset);
        let level = options.level.or(preset.and_then(|preset| preset.severity));
        let severity = level.or(written.severity).unwrap_or(Level::Error).severity();
        let is_built_in = source.path.is_none();
        // A built-in that is off is spared the checks that cannot run, since tests have compiled them.
        let has_own_values = options.tunings.iter().any(|(tuning, _)| !tuning.params.is_empty());
        if is_built_in && severity.is_none() && !has_own_values && written.check.iter().any(takes_node_level) {
            written.check.retain(takes_node_level);
        }
        let own_budget = PatternBudget::default();
        let budget = options.budget.unwrap_or(&own_budget);
        let (mut compiler, unspent) = (Compiler::new(budget, is_built_in), budget.left());
        let in_rule = |error: SetupError| error.in_file(&source.file());
        compiler.declare(&written, options.preset).map_err(in_rule)?;
        let mut compiled = compiler.body(&written).map_err(in_rule)?;
        for (tuning, file) in options.tunings {
            // The rule is sound with its own values, so any mistake now lies in the user's.
            compiler.lazily = false;
            for (name, value) in &tuning.params {
                let in_param = |error: SetupError| error.moved_to(value.span()).in_file(file);
                compiler.set(name, value).map_err(|error| error.in_file(file))?;
                budget.restore(unspent);
                compiled = compiler.body(&written).map_err(in_param)?;
            }
        }
        let nearest = |key: fn(&Tuning) -> Option<&Spanned<TomlValue>>| {
            let given = options.tunings.iter().rev().find_map(|(tuning, file)| Some((key(tuning)?, *file)));
            given.map_or(Ok(Vec::new()), |(written, file)| {
                compiler.conditions(Some(written)).map_err(|error| error.in_file(file))
            })
        };
        compiled.0.when.extend(nearest(|tuning| tuning.when.as_ref())?);
        compiled.0.unless.extend(nearest(|tuning| tuning.unless.as_ref())?);
        let params = compiler
            .params
            .iter()
            .flat_map(|(name, value)| value.leaves().into_iter().map(|leaf| ((*name).to_owned(), leaf)))
            .collect();
        let (conditions, checks) = compiled;
        let RuleFile { replaces, exclusive, yields_to, init, .. } = written;
        Ok(Self {
            source,
            severity,
            is_set: level.is_some(),
            level_from: None,
            added_help: options.tunings.iter().rev().find_map(|(tuning, _)| tuning.help.clone()),
            replaces,
            exclusive,
            yields_to,
            init,
            params,
            conditions,
            checks,
        })
    }
}

impl Condition {
    pub fn compile(
        when: Option<&Spanned<TomlValue>>,
        unless: Option<&Spanned<TomlValue>>,
        budget: &PatternBudget,
    ) -> Result<Self, SetupError> {
        let compiler = Compiler::new(budget, false);
        Ok(Self(Conditions { when: compiler.conditions(when)?, unless: compiler.conditions(unless)? }))
    }
}

struct Compiler<'a> {
    budget: &'a PatternBudget,
    params: BTreeMap<&'a str, &'a TomlValue>,
    selectors: Option<&'a Params>,
    ids: Cell<usize>,
    /// Patterns wait until first use.
    pub lazily: bool,
}

impl<'a> Compiler<'a> {
    fn new(budget: &'a PatternBudget, lazily: bool) -> Self {
        Self { budget, params: BTreeMap::new(), selectors: None, ids: Cell::new(0), lazily }
    }

    pub fn next_id(&self) -> usize {
        self.ids.replace(self.ids.get() + 1)
    }

    pub fn param(&self, name: &str) -> Result<&'a TomlValue, SetupError> {
        self.params
            .get(name)
            .copied()
            .ok_or_else(|| SetupError::unknown("parameter", name, self.params.keys().copied()))
    }

    /// The value itself or, for `"{param.NAME}"`, the parameter's.
    pub fn resolve<'t>(&'t self, written: &'t Spanned<TomlValue>) -> Result<&'t TomlValue, SetupError> {
        let TomlValue::Text(text) = written.get_ref() else { return Ok(written.get_ref()) };
        match text.strip_prefix("{param.").and_then(|name| name.strip_suffix('}')) {
            Some(name) => self.param(name).map_err(|error| error.at(written.span())),
            None => Ok(written.get_ref()),
        }
    }

    /// The items of a list, or a value as a list of one.
    pub fn items<'t>(&'t self, written: &'t Spanned<TomlValue>) -> Result<&'t [Spanned<TomlValue>], SetupError> {
        Ok(match self.resolve(written)? {
            TomlValue::List(items) => items,
            _ => std::slice::from_ref(written),
        })
    }

    /// Takes the rule's own parameters, then the preset's.
    fn declare(&mut self, written: &'a RuleFile, chosen: Preset) -> Result<(), SetupError> {
        for (name, value) in &written.params {
            check_plain(value)?;
            self.params.insert(name.get_ref(), value.get_ref());
        }
        for (preset, setting) in &written.preset {
            let before = self.params.clone();
            setting.params.iter().try_for_each(|(name, value)| self.set(name, value))?;
            if *preset != chosen {
                self.params = before;
            }
        }
        self.declare_selectors(&written.selectors)
    }

    fn set(&mut self, name: &'a Spanned<String>, value: &'a Spanned<TomlValue>) -> Result<(), SetupError> {
        let expected = self.param(name.get_ref()).map_err(|error| error.at(name.span()))?.type_name();
        let found = value.get_ref().type_name();
        if expected != found {
            return Err(SetupError::new(format!("`{}` takes {expected}, not {found}", name.get_ref())).at(value.span()));
        }
        check_plain(value)?;
        self.params.insert(name.get_ref(), value.get_ref());
        Ok(())
    }

    fn body(&self, written: &RuleFile) -> Result<(Conditions, Vec<Check>), SetupError> {
        if written.check.is_empty() {
            return Err(SetupError::new("this rule has no `[[check]]`"));
        }
        let checks = written
            .check
            .iter()
            .enumerate()
            .map(|(index, check)| self.check(index, check.get_ref()).map_err(|error| error.at(check.span())));
        let conditions = Conditions {
            when: self.conditions(written.when.as_ref())?,
            unless: self.conditions(written.unless.as_ref())?,
        };
        Ok((conditions, checks.collect::<Result<_, _>>()?))
    }

    fn conditions(&self, written: Option<&Spanned<TomlValue>>) -> Result<Vec<(Selector, Count)>, SetupError> {
        written
            .map_or(Ok(&[][..]), |written| self.items(written))?
            .iter()
            .map(|one| self.counted_selector(one))
            .collect()
    }

    fn check(&self, index: usize, written: &written::Check) -> Result<Check, SetupError> {
        let (selector, required) = match (&written.forbid, &written.require) {
            (Some(forbid), None) => (self.selector(forbid)?, None),
            (None, Some(require)) => self.counted_selector(require).map(|(selector, count)| (selector, Some(count)))?,
            _ => {
                return Err(SetupError::new("a check has either `forbid` or `require`")
                    .help("use a second `[[check]]` for a second test"));
            }
        };
        let about = Some(&selector).filter(|_| required.is_none());
        let phrase = |written: &Option<Spanned<String>>| {
            written.as_ref().map(|written| self.message(written, about)).transpose()
        };
        let edits = written.fix.as_ref().map_or(&[][..], |fix| &fix.get_ref().0);
        if let Some(fix) = written
            .fix
            .as_ref()
            .filter(|_| required.is_some() || selector.branches.iter().any(|branch| !branch.kind.is_in_body()))
        {
            return Err(SetupError::new("this fix has nothing to replace")
                .help("a fix needs a `forbid` whose node is in the description")
                .at(fix.span()));
        }
        Ok(Check {
            index,
            conditions: Conditions {
                when: self.conditions(written.when.as_ref())?,
                unless: self.conditions(written.unless.as_ref())?,
            },
            at: written.at.as_ref().map(|at| place(at, &selector)).transpose()?,
            message: self.message(&written.message, about)?,
            label: phrase(&written.label)?,
            help: phrase(&written.help)?,
            note: phrase(&written.note)?,
            level: written.severity.as_ref().map_or(Ok(CheckLevel::Rule), |level| self.level(level, about))?,
            level_param: written.severity.as_ref().and_then(|level| match level.get_ref() {
                TomlValue::Text(text) => Some(text.strip_prefix("{param.")?.strip_suffix('}')?.to_owned()),
                _ => None,
            }),
            keeps_severity: written.keeps_severity,
            task: written.todo,
            edits: edits.iter().map(|edit| self.edit(edit, &selector)).collect::<Result<_, _>>()?,
            safety: if edits.iter().all(|edit| edit.safety == Some(Safety::Safe)) {
                Safety::Safe
            } else {
                Safety::Unsafe
            },
            selector,
            required,
        })
    }

    /// `forbidden` is the check's selector, unless that is a `require`.
    fn level(&self, written: &Spanned<TomlValue>, forbidden: Option<&Selector>) -> Result<CheckLevel, SetupError> {
        let name = self.string(written)?;
        if name == NODE {
            let has_level =
                forbidden.is_some_and(|selector| selector.branches.iter().all(|branch| branch.kind.has_level()));
            let error = || {
                SetupError::new("this check selects nothing that has a level")
                    .help("`severity = \"node\"` needs a `forbid` whose node is a `requirement` or a `demand`")
                    .at(written.span())
            };
            return has_level.then_some(CheckLevel::Node).ok_or_else(error);
        }
        let levels = Level::value_variants().iter().copied();
        let error =
            || SetupError::unknown("level", name, levels.clone().map(Level::name).chain([NODE])).at(written.span());
        levels.clone().find(|level| level.name() == name).map(CheckLevel::Own).ok_or_else(error)
    }

    fn edit(&self, written: &written::Edit, selector: &Selector) -> Result<EditPlan, SetupError> {
        let each = written.each.as_ref().map(|each| self.related_selector(each)).transpose()?;
        let about = each.as_ref().unwrap_or(selector);
        let at = written.at.as_ref().map(|at| place(at, about)).transpose()?;
        Ok(EditPlan { at, replace: self.message(&written.replace, Some(about))?, own_line: written.own_line, each })
    }
}

fn takes_node_level(check: &Spanned<written::Check>) -> bool {
    matches!(check.get_ref().severity.as_ref().map(Spanned::get_ref), Some(TomlValue::Text(name)) if name == NODE)
}

fn place(written: &Spanned<String>, selector: &Selector) -> Result<Anchor, SetupError> {
    let name = written.get_ref().as_str();
    let parts = selector.branches.iter().flat_map(|branch| branch.kind.parts());
    let capture = selector.captures().any(|capture| capture == name).then(|| Anchor::Capture(name.to_owned()));
    let part = || parts.clone().find(|part| part.name() == name).map(|part| Anchor::Part(*part));
    capture.or_else(part).or_else(|| selector.attribute(name).map(Anchor::Attribute)).ok_or_else(|| {
        let fixed = parts.clone().map(|part| part.name()).chain(selector.attribute_names());
        SetupError::unknown("place", name, selector.captures().chain(fixed.map(|name| name as &str))).at(written.span())
    })
}

/// A parameter that held a table could hold a selector that uses the parameter, without end.
fn check_plain(value: &Spanned<TomlValue>) -> Result<(), SetupError> {
    let is_leaf = |tree: &TomlValue| !matches!(tree, TomlValue::List(_) | TomlValue::Table(_));
    match value.get_ref() {
        TomlValue::List(items) if items.iter().all(|item| is_leaf(item.get_ref())) => Ok(()),
        tree if is_leaf(tree) => Ok(()),
        _ => {
            Err(SetupError::new("a parameter is a string, a number, true, false, or a list of those").at(value.span()))
        }
    }
}
