//! Reading and writing the files that commands name.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::eval::Network;

/// Writes a file so that it is either whole or as it was, whatever happens on the way.
pub fn write_whole(path: &Path, contents: &[u8]) -> anyhow::Result<()> {
    let write = || -> std::io::Result<()> {
        let target: PathBuf = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if path.metadata().is_ok_and(|metadata: fs::Metadata| !metadata.is_file()) {
            return fs::write(path, contents);
        }
        let folder: &Path =
            target.parent().filter(|parent: &&Path| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let mut draft: NamedTempFile<fs::File> =
            tempfile::Builder::new().make_in(folder, |path: &Path| fs::File::create_new(path))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|error: tempfile::PersistError| error.error)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// The network in `path`, or the built-in one.
pub fn network(path: Option<&Path>) -> anyhow::Result<Arc<Network>> {
    let Some(path) = path else { return Ok(Network::built_in()) };
    Ok(Arc::new(Network::load(path).with_context(|| format!("can't load {}", path.display()))?))
}
