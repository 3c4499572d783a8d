//! Applies config's `[template]` table to the templates.

use toml::Spanned;

use super::layers::{Layer, Layers};
use crate::template::{Need, Template};
use crate::text::error::SetupError;

pub(super) fn apply(layers: &Layers, templates: &mut [Template]) -> Result<(), SetupError> {
    let optional = layers.get(|config| config.template.optional.as_ref());
    let required = layers.get(|config| config.template.required.as_ref());
    // The nearer file goes last, so that it wins where both name a section.
    for layer in layers.0.iter().rev() {
        let [optional, required] = [optional, required]
            .map(|list| list.filter(|(_, own)| std::ptr::eq(*own, layer)).map_or(&[][..], |(names, _)| names));
        for name in optional {
            change(templates, name, layer, |template, index| template.declare(index, Need::Optional))?;
        }
        if !optional.is_empty() {
            templates.iter_mut().for_each(Template::pass_on_optional);
        }
        for name in required {
            if optional.iter().any(|optional| optional.get_ref().trim().eq_ignore_ascii_case(name.get_ref().trim())) {
                let error = SetupError::new(format!("`{}` is both required and optional", name.get_ref()));
                return Err(error.at(name.span()).in_file(&layer.file));
            }
            change(templates, name, layer, |template, index| template.declare(index, Need::Required))?;
        }
        for (name, choose) in &layer.config.template.checklists {
            change(templates, name, layer, |template, index| template.declare_choice(index, *choose))?;
        }
    }
    Ok(())
}

/// Changes the sections of this name, which at least one template must have, unless the name is inherited.
pub(super) fn change(
    templates: &mut [Template],
    name: &Spanned<String>,
    layer: &Layer,
    change: impl Fn(&mut Template, usize),
) -> Result<(), SetupError> {
    let mut is_found = false;
    for template in templates.iter_mut().filter(|template| template.name.is_some() || !layer.is_inherited) {
        for index in template.sections_called(name.get_ref()) {
            change(template, index);
            is_found = true;
        }
    }
    if is_found || layer.is_inherited {
        return Ok(());
    }
    let names = templates.iter().flat_map(|template| &template.sections).map(|section| section.name.as_str());
    Err(SetupError::unknown("template section", name.get_ref(), names).at(name.span()).in_file(&layer.file))
}
