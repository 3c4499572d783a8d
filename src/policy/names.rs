//! Finds the sections and boxes that config names.

use toml::Spanned;

use super::layers::Layer;
use crate::language::{Languages, NormalizedText};
use crate::template::Template;
use crate::text::error::SetupError;

/// The index of a template, and of a section or a box in it.
pub(super) type Found = (usize, usize);

/// At least one template must have each name, unless the name is inherited.
pub(super) struct Names<'a> {
    pub templates: &'a mut [Template],
    /// Every box by its words, sorted, so that those which start alike stand together. It is made on first use.
    boxes: Option<Vec<(String, Found)>>,
}

impl<'a> Names<'a> {
    pub fn new(templates: &'a mut [Template]) -> Self {
        Self { templates, boxes: None }
    }

    pub fn sections(&mut self, name: &Spanned<String>, layer: &Layer) -> Result<Vec<Found>, SetupError> {
        let mut found = Vec::new();
        for (number, template) in self.templates.iter_mut().enumerate() {
            if template.name.is_some() || !layer.is_inherited {
                found.extend(template.sections_called(name.get_ref()).into_iter().map(|index| (number, index)));
            }
        }
        if !found.is_empty() || layer.is_inherited {
            return Ok(found);
        }
        let names = self.templates.iter().flat_map(|template| &template.sections).map(|section| section.name.as_str());
        Err(SetupError::unknown("template section", name.get_ref(), names).at(name.span()).in_file(&layer.file))
    }

    /// The boxes whose words start with those of `name`. If that ends in `$`, they must end there too.
    pub fn boxes(&mut self, name: &Spanned<String>, layer: &Layer) -> Result<Vec<Found>, SetupError> {
        let templates = &*self.templates;
        let sorted = self.boxes.get_or_insert_with(|| {
            let mut all = Vec::new();
            for (number, template) in templates.iter().enumerate() {
                all.extend(template.boxes.iter().enumerate().map(|(index, item)| (words(&item.text), (number, index))));
            }
            all.sort();
            all
        });
        let start = words(name.get_ref());
        let from_start = sorted[sorted.partition_point(|(own, _)| *own < start)..].iter();
        let found: Vec<Found> = from_start
            .take_while(|(own, _)| !start.is_empty() && own.starts_with(&start))
            .filter(|(own, _)| *own == start || !name.get_ref().trim_end().ends_with('$'))
            .map(|(_, found)| *found)
            .collect();
        if !found.is_empty() || layer.is_inherited {
            return Ok(found);
        }
        let texts = templates.iter().flat_map(|template| &template.boxes).map(|item| item.text.as_str());
        Err(SetupError::unknown_with_nearest("template box", name.get_ref(), texts)
            .at(name.span())
            .in_file(&layer.file))
    }
}

fn words(text: &str) -> String {
    NormalizedText::new(text, Languages::ENGLISH).as_str().to_owned()
}
