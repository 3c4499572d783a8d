//! Applies config's `[template]` table to the templates.

use toml::Spanned;

use super::written::Sections;
use crate::template::{Need, OptionalBecause, Template, TemplateSection};
use crate::text::error::SetupError;

pub(super) fn apply(sections: &Sections, templates: &mut [Template]) -> Result<(), SetupError> {
    for name in &sections.optional {
        change(templates, name, |prompt| prompt.need = Need::Optional(OptionalBecause::Config))?;
    }
    for Template { sections, .. } in templates.iter_mut() {
        for index in 0..sections.len() {
            if sections[index].need == Need::Expected
                && sections[index]
                    .parent
                    .is_some_and(|parent| sections[parent].need == Need::Optional(OptionalBecause::Config))
            {
                sections[index].need = Need::Optional(OptionalBecause::Config);
            }
        }
    }
    for name in &sections.required {
        if sections
            .optional
            .iter()
            .any(|optional| optional.get_ref().trim().eq_ignore_ascii_case(name.get_ref().trim()))
        {
            return Err(SetupError::new(format!("`{}` is both required and optional", name.get_ref())).at(name.span()));
        }
        change(templates, name, TemplateSection::require)?;
    }
    sections.checklists.iter().try_for_each(|(name, choose)| change(templates, name, |prompt| prompt.declare(*choose)))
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
    let names = templates.iter().flat_map(|template| &template.sections).map(|prompt| prompt.name.as_str());
    Err(SetupError::unknown("template section", name.get_ref(), names).at(name.span()))
}
