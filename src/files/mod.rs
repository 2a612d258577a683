//! Reading and writing users' files: regular files only, bounded in size, and never half written.

mod images;
mod interrupt;
mod openexr;
mod paths;
mod read;
mod splice;
mod stamp;
mod state;
mod write;

pub use self::images::{decode_image, decode_image_bytes};
pub use self::openexr::exr_headers;
pub use self::paths::{
    absolute, discreet, extension, folder, in_real_folder, inside, is_exr, is_png, is_remote, nearby, real, relative,
    same, tidy,
};
pub use self::read::{decoded, open, text, with_line_feeds};
pub use self::splice::{Splice, spliced, spliced_bytes};
pub use self::stamp::{Seen, Stamp};
pub use self::state::{make_state_folder, state_folder};
pub use self::write::{Draft, cannot_write, create, create_numbered, unused_name};
