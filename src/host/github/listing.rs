//! A list from GitHub, of which some may be missing.

use super::api::ApiError;

/// Its items come out only together with the answer to whether they are all.
#[must_use]
pub struct Listing<T> {
    items: Vec<T>,
    /// Why there may be more.
    gap: Option<ApiError>,
}

impl<T> Listing<T> {
    pub fn new(items: Vec<T>, gap: Option<ApiError>) -> Self {
        Self { items, gap }
    }

    /// Holds it to the number that GitHub states elsewhere, if it states one.
    pub fn expecting(self, count: Option<usize>) -> Self {
        let listed = self.items.len();
        let short = count.filter(|&count| listed < count);
        let short = short.map(|count| ApiError::Broken(format!("GitHub listed only {listed} of {count}")));
        Self { gap: self.gap.or(short), ..self }
    }

    pub fn whole(self) -> Result<Vec<T>, ApiError> {
        self.gap.map_or(Ok(self.items), Err)
    }

    /// For a question that one item can settle: those that were read, and why there may be more.
    pub fn so_far(self) -> (Vec<T>, Option<ApiError>) {
        (self.items, self.gap)
    }
}
