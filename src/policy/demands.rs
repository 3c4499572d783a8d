//! Applies what config's `[template]` table says of demands: boxes, conditions, and which kinds are enforced.

use strum::VariantArray;
use toml::Spanned;

use super::layers::{Layer, Layers};
use super::sections;
use super::written::{Enforce, Requirement};
use crate::rule::{Condition, Preset};
use crate::template::{DemandKind, Need, Target, Template, Trigger, Wants};
use crate::text::error::SetupError;

pub(super) fn enforced(layers: &Layers, preset: Preset) -> Vec<DemandKind> {
    match layers.get(|config| config.template.enforce.as_ref()) {
        None if preset.enforces_demands() => DemandKind::VARIANTS.to_vec(),
        Some((Enforce::All(true), _)) => DemandKind::VARIANTS.to_vec(),
        Some((Enforce::Kinds(kinds), _)) => kinds.clone(),
        Some((Enforce::All(false), _)) | None => Vec::new(),
    }
}

/// The result has each `when`, in the order that the demands' triggers count them.
pub(super) fn apply(layers: &Layers, templates: &mut [Template]) -> Result<Vec<Condition>, SetupError> {
    let optional = layers.get(|config| config.template.optional_boxes.as_ref());
    let required = layers.get(|config| config.template.required_boxes.as_ref());
    // The nearer file goes last, so that it wins where both name a box.
    for layer in layers.0.iter().rev() {
        let [optional, required] = [optional, required]
            .map(|list| list.filter(|(_, own)| std::ptr::eq(*own, layer)).map_or(&[][..], |(names, _)| names));
        for name in optional {
            change_boxes(templates, name, layer, Template::excuse_box)?;
        }
        for name in required {
            if optional.iter().any(|other| other.get_ref().trim().eq_ignore_ascii_case(name.get_ref().trim())) {
                let error = SetupError::new(format!("the box `{}` is both required and optional", name.get_ref()));
                return Err(error.at(name.span()).in_file(&layer.file));
            }
            change_boxes(templates, name, layer, |template, index| require_box(template, index, None))?;
        }
    }
    let mut conditions = Vec::new();
    if let Some((requirements, layer)) = layers.get(|config| config.template.require.as_ref()) {
        for requirement in requirements {
            let when = requirement.get_ref().when.as_ref().map(Condition::compile).transpose();
            let when = when.map_err(|error| error.in_file(&layer.file))?;
            let trigger = when.is_some().then_some(Trigger::Config(conditions.len()));
            conditions.extend(when);
            require(templates, requirement, layer, trigger.as_ref())?;
        }
    }
    Ok(conditions)
}

fn require(
    templates: &mut [Template],
    written: &Spanned<Requirement>,
    layer: &Layer,
    trigger: Option<&Trigger>,
) -> Result<(), SetupError> {
    let Requirement { section, r#box, image, .. } = written.get_ref();
    let picture = |section: Option<usize>| Target::Screenshot { section, may_excuse: true };
    match (section, r#box, image) {
        (Some(name), None, true) => sections::change(templates, name, layer, |template, index| {
            template.require(picture(Some(index)), trigger.cloned())
        }),
        (Some(name), None, false) => sections::change(templates, name, layer, |template, index| match trigger {
            Some(_) => template.require(Target::Section { index, wants: Wants::Answer }, trigger.cloned()),
            None => template.declare(index, Need::Required),
        }),
        (None, Some(name), false) => {
            change_boxes(templates, name, layer, |template, index| require_box(template, index, trigger))
        }
        (None, None, true) => {
            templates.iter_mut().for_each(|template| template.require(picture(None), trigger.cloned()));
            Ok(())
        }
        _ => Err(SetupError::new("this names neither one section nor one box")
            .help("give it a `section` or a `box`; `image = true` goes with a `section`, or alone")
            .at(written.span())
            .in_file(&layer.file)),
    }
}

fn require_box(template: &mut Template, index: usize, trigger: Option<&Trigger>) {
    // A requirement that always holds takes the place of what the template says.
    if trigger.is_none() {
        template.excuse_box(index);
    }
    template.require(Target::Box { index, wants_tick: true, may_waive: false }, trigger.cloned());
}

/// Changes the boxes that start with these words. At least one template must have one, unless the name is inherited.
fn change_boxes(
    templates: &mut [Template],
    name: &Spanned<String>,
    layer: &Layer,
    change: impl Fn(&mut Template, usize),
) -> Result<(), SetupError> {
    let mut is_found = layer.is_inherited;
    for template in templates.iter_mut() {
        for index in template.boxes_called(name.get_ref()) {
            change(template, index);
            is_found = true;
        }
    }
    let texts = templates.iter().flat_map(|template| &template.boxes).map(|item| item.text.as_str());
    if is_found {
        Ok(())
    } else {
        Err(SetupError::unknown_with_nearest("template box", name.get_ref(), texts)
            .at(name.span())
            .in_file(&layer.file))
    }
}
