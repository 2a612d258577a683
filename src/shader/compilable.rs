//! An effect together with its host.

use std::sync::Arc;

use super::effect::Effect;
use super::source::StageFiles;

/// All the text that a view's programs are assembled from.
#[derive(Clone)]
pub struct Compilable {
    pub effect: Arc<Effect>,
    pub stage_files: Arc<StageFiles>,
}
