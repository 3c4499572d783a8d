//! Reading files, and finding a policy on the disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use futures_util::FutureExt;

use super::console::Console;
use crate::policy::discover::{self, Entry, FileTree, WantedParts};
use crate::policy::{BaseConfig, Sources};
use crate::text::error::{SetupError, SourceFile};
use crate::text::limits::{Exceeded, RULE_FILE_BYTES};

const BOM: &str = "\u{FEFF}";

/// A file's text, and the bytes that it was decoded from.
pub struct Decoded {
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Decoded {
    /// Reads no more than could decode to `limit` bytes of text.
    pub fn read(name: &str, reader: impl Read, limit: usize) -> Result<Self, SetupError> {
        let (decoded, is_garbled) = Self::read_quietly(name, reader, limit)?;
        if is_garbled {
            Console::new(clap::ColorChoice::Auto).remark(&format!(
                "warning: {name} is not UTF-8, so some of its characters were misread; save it as UTF-8"
            ));
        }
        Ok(decoded)
    }

    /// The same with no warning. It says instead whether some characters were misread.
    pub fn read_quietly(name: &str, reader: impl Read, limit: usize) -> Result<(Self, bool), SetupError> {
        // UTF-16 takes at most twice the bytes of UTF-8, and has a mark of its own.
        let most = 2 * limit + 4;
        let mut bytes = Vec::with_capacity(8_192);
        reader.take(most as u64).read_to_end(&mut bytes).map_err(|error| cannot("read", name, &error))?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        let text = text.into_owned();
        if text.len() > limit || bytes.len() == most {
            return Err(SetupError::new(format!("cannot read {name}: {}", Exceeded::Bytes(limit))));
        }
        Ok((Self { text, bytes }, is_garbled))
    }

    pub fn open(path: &Path, limit: usize) -> Result<Self, SetupError> {
        Self::read(&path.to_string_lossy(), open(path)?, limit)
    }

    /// The bytes that would hold `text` in its place, if the file is UTF-8 and so can be mended.
    pub fn encode(&self, text: &str) -> Option<String> {
        let has_bom = str::from_utf8(&self.bytes).ok()?.starts_with(BOM);
        Some(if has_bom { BOM } else { "" }.to_owned() + text)
    }
}

pub fn open(path: &Path) -> Result<File, SetupError> {
    File::open(path).map_err(|error| cannot("read", &path.to_string_lossy(), &error))
}

pub fn source_file(path: &Path, limit: usize) -> Result<SourceFile, SetupError> {
    Ok(SourceFile { name: path.to_string_lossy().into_owned(), text: Decoded::open(path, limit)?.text })
}

pub fn cannot(verb: &str, name: &str, error: &io::Error) -> SetupError {
    let cause = match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::IsADirectory => "it is a directory".to_owned(),
        _ => error.to_string(),
    };
    SetupError::new(format!("cannot {verb} {name}: {cause}"))
}

/// The working directory and those above it up to the repository's root, as relative paths.
/// Outside a repository it is just the working directory.
pub fn up_to_root() -> Vec<PathBuf> {
    let current = std::env::current_dir().unwrap_or_default();
    let depth = current.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    (0..=depth).map(|steps| std::iter::repeat_n("..", steps).collect()).collect()
}

/// Each wanted part of the policy, from the first of `folders` that has it.
pub fn find_policy(folders: &[PathBuf], mut wanted: WantedParts) -> Result<Sources, SetupError> {
    let mut sources = Sources::default();
    for folder in folders {
        let found = discover::find(&Disk(folder), wanted).now_or_never().transpose()?;
        sources = sources.or(found.unwrap_or_default());
        wanted = wanted.beyond(&sources);
    }
    Ok(sources)
}

/// A config, and the rule files in the `prlint/` folder beside it.
pub fn config_with_rules(path: &Path) -> Result<BaseConfig, SetupError> {
    let config = source_file(path, RULE_FILE_BYTES)?;
    let rules = discover::rules_in(&Disk(path.parent().unwrap_or(path)), "prlint").now_or_never().transpose()?;
    Ok(BaseConfig { config, is_foreign: false, rules: rules.unwrap_or_default() })
}

struct Disk<'a>(&'a Path);

impl FileTree for Disk<'_> {
    async fn list(&self, folder: &str) -> Result<Option<Vec<Entry>>, SetupError> {
        let path = Path::new(".").join(self.0).join(folder);
        let entry = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            let kind = entry.file_type()?;
            Ok(Entry {
                name: entry.file_name().to_string_lossy().into_owned(),
                is_folder: kind.is_dir() || kind.is_symlink() && entry.path().is_dir(),
            })
        };
        match fs::read_dir(&path).and_then(|entries| entries.map(entry).collect()) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            listed => listed.map(Some).map_err(|error| cannot("list", &path.to_string_lossy(), &error)),
        }
    }

    async fn read(&self, path: &str, limit: usize) -> Result<SourceFile, SetupError> {
        source_file(&self.0.join(path), limit)
    }

    fn vanished(&self, path: &str) -> SetupError {
        cannot("list", &self.0.join(path).to_string_lossy(), &ErrorKind::NotFound.into())
    }
}
