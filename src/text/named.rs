//! The names that rules, config and JSON use for an enum's variants.

use strum::VariantNames;

/// Any enum that derives strum's `IntoStaticStr` and `VariantNames`.
pub trait PublicName: Into<&'static str> + VariantNames {
    const NAMES: &[&str] = Self::VARIANTS;

    fn name(self) -> &'static str {
        self.into()
    }
}

impl<T: Into<&'static str> + VariantNames> PublicName for T {}
