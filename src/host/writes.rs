//! Writing files, so that a failure halfway loses nothing.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::files::cannot;
use crate::text::error::SetupError;

/// Saves `text` under a new name in `folder`, where it stays.
pub fn keep_in(folder: &Path, suffix: &str, text: &str) -> Result<PathBuf, SetupError> {
    let write = || {
        let (mut file, path) = tempfile::Builder::new().prefix("prlint-").suffix(suffix).tempfile_in(folder)?.keep()?;
        file.write_all(text.as_bytes()).map(|()| path)
    };
    write().map_err(|error| cannot("write a file in", &folder.to_string_lossy(), &error))
}

pub fn replace(path: &Path, text: &str) -> Result<(), SetupError> {
    replace_together(&[(path, text)])
}

/// Writes each text beside its file, and only then moves them all into place. A failure leaves the old files as they
/// were, and no new file or folder.
pub fn replace_together(files: &[(&Path, &str)]) -> Result<(), SetupError> {
    let folders = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let mut new_folders: Vec<&Path> =
        folders.filter(|folder| !folder.as_os_str().is_empty() && !folder.exists()).collect();
    new_folders.sort_by_key(|folder| std::cmp::Reverse(*folder));
    let failed = |path: &Path, error: io::Error| cannot("write", &path.to_string_lossy(), &error);
    let staged: Result<Vec<_>, _> =
        files.iter().map(|(path, text)| stage(path, text).map_err(|error| failed(path, error))).collect();
    if staged.is_err() {
        new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    staged?
        .into_iter()
        .try_for_each(|(new, path)| new.persist(&path).map(drop).map_err(|failure| failed(&path, failure.error)))
}

/// A file with the new text, and the path to move it to. That is a link's target, so that the link stays.
fn stage(path: &Path, text: &str) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (folder, old) = (path.parent().unwrap_or(&path), fs::metadata(&path).ok());
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is not a writable file"));
    }
    fs::create_dir_all(folder)?;
    // Opening it here gives it the permissions of any new file, where tempfile's own would be private.
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        keep_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    Ok((new, path))
}

/// Only root may give a file away. Anyone else who may write another's file becomes its owner, as with most editors.
#[cfg(unix)]
fn keep_owner(new: &fs::File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &Metadata) {}
