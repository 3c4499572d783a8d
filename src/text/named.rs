//! Enums whose variants have public names, so that a variant cannot be added without one.

macro_rules! named {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$own:meta])* $variant:ident = $name:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        pub enum $type { $($(#[$own])* $variant),* }

        #[allow(dead_code, reason = "few of these enums need both lists")]
        impl $type {
            pub const VARIANTS: &[Self] = &[$(Self::$variant),*];
            pub const NAMES: &[&str] = &[$($name),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

pub(crate) use named;
