//! Lines and columns, derived from byte offsets. LF, CRLF and a lone CR each end a line.

use std::cell::OnceCell;

use crate::text::span::Span;

/// Characters are counted ahead in steps of this many bytes, so a column on a long line is cheap.
const STEP: usize = 256;

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub line: usize,
    pub column: usize,
}

pub(super) struct Positions<'a> {
    pub text: &'a str,
    line_starts: OnceCell<Vec<usize>>,
    characters_before_step: OnceCell<Vec<usize>>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_starts: OnceCell::new(), characters_before_step: OnceCell::new() }
    }

    pub fn at(&self, offset: usize) -> Position {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        let before = Span::new(starts[line - 1], offset);
        let column = if before.len() <= STEP {
            characters(before.of(self.text).as_bytes())
        } else {
            self.characters_before(offset) - self.characters_before(before.start)
        };
        Position { line, column: column + 1 }
    }

    /// Lines `first` to `last`, without the last one's line end.
    pub fn lines(&self, first: usize, last: usize) -> Span {
        let starts = self.line_starts();
        let whole = Span::new(starts[first - 1], starts.get(last).copied().unwrap_or(self.text.len()));
        let text = whole.of(self.text);
        let text = text.strip_suffix('\n').unwrap_or(text);
        Span::new(whole.start, whole.start + text.strip_suffix('\r').unwrap_or(text).len())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            [0].into_iter().chain(ends.map(|at| at + 1)).collect()
        })
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text.as_bytes();
        let steps = self.characters_before_step.get_or_init(|| {
            let running = bytes.chunks(STEP).scan(0, |count, chunk| {
                *count += characters(chunk);
                Some(*count)
            });
            [0].into_iter().chain(running).collect()
        });
        let offset = offset.min(bytes.len());
        steps[offset / STEP] + characters(&bytes[offset / STEP * STEP..offset])
    }
}

/// Every byte but a continuation byte starts a character.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}
