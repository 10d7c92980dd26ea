//! The shelf's files in the site. They are a prepared package, and one asset lists the address of each by its name there.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::site::{ASSETS, Site};

const LIST: &str = "shelf.json";
/// `www/src/shelf.ts` has this name too.
const MAIN_FILE: &str = "package.wasm";
/// `www/src/workers/offline.ts` tells the files by this start of their names.
const PREFIX: &str = "crate-";

impl Site {
    /// Gives the name of the list.
    pub fn add_shelf(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<String> {
        let mut list = BTreeMap::new();
        for (name, content) in files {
            let stem = name.split(['-', '.']).next().unwrap_or_default();
            let address = format!("./{}", self.add_asset(&format!("{PREFIX}{stem}.wasm"), content));
            list.insert(name, address);
        }
        Ok(self.add_asset(LIST, serde_json::to_vec(&list)?))
    }

    pub fn is_of_shelf(asset: &str) -> bool {
        asset.starts_with(PREFIX)
    }

    /// The package's main file, unless the site has no shelf.
    pub fn shelf_package(&self) -> Result<Option<&[u8]>> {
        Ok(self
            .shelf_list()?
            .get(MAIN_FILE)
            .and_then(|address| self.files.get(&path_of(address)))
            .map(|content| &**content))
    }

    /// The same site with only these pieces of the package.
    pub fn with_shelf(mut self, pieces: &[&str]) -> Result<Self> {
        let is_kept = |name: &str| pieces.contains(&name) || name == MAIN_FILE && !pieces.is_empty();
        let (kept, dropped): (BTreeMap<_, _>, _) =
            self.shelf_list()?.into_iter().partition(|(name, _)| is_kept(name));
        dropped.values().for_each(|address| _ = self.files.remove(&path_of(address)));
        let old = self.asset(LIST)?.to_owned();
        self.replace_asset(&old, serde_json::to_vec(&kept)?);
        Ok(self)
    }

    fn shelf_list(&self) -> Result<BTreeMap<String, String>> {
        Ok(serde_json::from_str(self.text(&format!("{ASSETS}{}", self.asset(LIST)?))?)?)
    }
}

fn path_of(address: &str) -> String {
    address.replacen("./", ASSETS, 1)
}
