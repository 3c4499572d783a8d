//! A config and those that it extends. The nearest that has a key decides it.

use super::sources::Sources;
use super::written::{Config, List};
use crate::text::error::{SetupError, SourceFile};
use toml::Spanned;

pub(super) struct Layer {
    pub config: Config,
    pub file: SourceFile,
    pub is_inherited: bool,
}

/// The nearest first.
pub(super) struct Layers(pub Vec<Layer>);

impl Layers {
    pub fn parse(sources: &Sources) -> Result<Self, SetupError> {
        let own = sources.config.iter().map(|file| (file, false));
        let layer = |(file, is_inherited): (&SourceFile, bool)| {
            let file = file.clone().normalized();
            Ok(Layer { config: Config::parse(&file)?, file, is_inherited })
        };
        own.chain(sources.base_configs.iter().map(|base_config| (&base_config.config, true)))
            .map(layer)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn get<'a, T>(&'a self, key: impl Fn(&'a Config) -> Option<T>) -> Option<(T, &'a Layer)> {
        self.0.iter().find_map(|layer| Some((key(&layer.config)?, layer)))
    }

    /// What `read` makes of each item of a list. An error points at the item.
    pub fn list<T>(
        &self,
        key: fn(&Config) -> &List,
        read: impl Fn(&str) -> Result<T, SetupError>,
    ) -> Result<Vec<T>, SetupError> {
        let Some((items, layer)) = self.get(|config| key(config).as_ref()) else { return Ok(Vec::new()) };
        let read = |item: &Spanned<String>| {
            read(item.get_ref().trim()).map_err(|error| error.at(item.span()).in_file(&layer.file))
        };
        items.iter().map(read).collect()
    }
}
