//! Applies config's `[template]` table to the templates.

use toml::Spanned;

use super::written::Sections;
use crate::template::{Evidence, Need, Template, TemplateSection};
use crate::text::error::SetupError;

pub(super) fn apply(config: &Sections, templates: &mut [Template]) -> Result<(), SetupError> {
    for name in &config.optional {
        change(templates, name, |section| section.set(Need::Optional, Evidence::Config))?;
    }
    templates.iter_mut().for_each(|template| pass_on_optional(&mut template.sections));
    for name in &config.required {
        if config.optional.iter().any(|optional| optional.get_ref().trim().eq_ignore_ascii_case(name.get_ref().trim()))
        {
            return Err(SetupError::new(format!("`{}` is both required and optional", name.get_ref())).at(name.span()));
        }
        change(templates, name, |section| section.set(Need::Required, Evidence::Config))?;
    }
    config.checklists.iter().try_for_each(|(name, choose)| change(templates, name, |section| section.declare(*choose)))
}

/// What config makes optional takes its subsections along, and no longer makes its group required.
fn pass_on_optional(sections: &mut [TemplateSection]) {
    let mut is_waived: Vec<bool> = sections.iter().map(|section| section.evidence == Evidence::Config).collect();
    for (index, section) in sections.iter_mut().enumerate() {
        if section.parent.is_some_and(|parent| is_waived[parent]) && !section.is_declared() {
            section.set(Need::Optional, Evidence::OptionalParent);
            is_waived[index] = true;
        }
    }
    let mut has_required_child = vec![false; sections.len()];
    for (index, section) in sections.iter_mut().enumerate().rev() {
        if section.evidence == Evidence::RequiredChild && !has_required_child[index] {
            section.set(Need::Unsure, Evidence::NoCue);
        }
        if let Some(parent) = section.parent {
            has_required_child[parent] |= section.demands_words();
        }
    }
}

/// Changes the sections of this name, which at least one template must have.
fn change(
    templates: &mut [Template],
    name: &Spanned<String>,
    change: impl Fn(&mut TemplateSection),
) -> Result<(), SetupError> {
    let mut is_found = false;
    for template in templates.iter_mut() {
        for index in template.sections_called(name.get_ref()) {
            change(&mut template.sections[index]);
            is_found = true;
        }
    }
    if is_found {
        return Ok(());
    }
    let names = templates.iter().flat_map(|template| &template.sections).map(|section| section.name.as_str());
    Err(SetupError::unknown("template section", name.get_ref(), names).at(name.span()))
}
