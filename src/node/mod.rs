//! A pull request as rules see it: nodes, each with a place and attributes.
//!
//! A node is only a kind and an index. Its attributes are worked out when a rule asks for them.

mod attribute;
mod catalogue;
mod cover;
mod judgement;
mod kind;
mod subject;
mod value;

pub use attribute::{Attribute, Cost, Type};
pub use catalogue::{BECAUSE, COMMON, NAME, TEXT, WHOLE};
pub use kind::{Kind, Part};
pub use subject::{ConditionState, Memo, Node, Subject};
pub use value::Value;
