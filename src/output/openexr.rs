//! OpenEXR: light as 32-bit floats, with premultiplied alpha.

use std::io::{Cursor, Write};

use anyhow::{Result, bail};
use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Blocks, Compression, Encoding, FlatSamples, Image, LineOrder, Text,
    WritableImage,
};
use image::DynamicImage;

/// In blocks of increasing order, which gives the same bytes however threads finish.
const ENCODING: Encoding =
    Encoding { compression: Compression::ZIP16, blocks: Blocks::ScanLines, line_order: LineOrder::Increasing };

/// Takes at most two texts.
pub fn encode(out: &mut dyn Write, texts: &[(&str, String)], image: &DynamicImage) -> Result<()> {
    let (samples, names) = match image {
        DynamicImage::ImageRgb32F(image) => (image.as_raw(), &["R", "G", "B"][..]),
        DynamicImage::ImageRgba32F(image) => (image.as_raw(), &["R", "G", "B", "A"][..]),
        _ => bail!("an EXR holds light, and this picture is not light: write a .png"),
    };
    let channel = |(index, name): (usize, &&str)| {
        AnyChannel::new(*name, FlatSamples::F32(samples[index..].iter().step_by(names.len()).copied().collect()))
    };
    let channels = AnyChannels::sort(names.iter().enumerate().map(channel).collect());
    let mut exr = Image::from_encoded_channels((image.width() as usize, image.height() as usize), ENCODING, channels);

    // The library writes a table of attributes in random order, so each text gets a table of its own.
    let tables = [&mut exr.attributes.other, &mut exr.layer_data.attributes.other];
    assert!(texts.len() <= tables.len());
    for (table, (name, text)) in tables.into_iter().zip(texts) {
        table.insert((*name).into(), AttributeValue::Text(Text::from_slice_unchecked(text.as_bytes())));
    }
    let mut bytes = Cursor::new(Vec::new());
    exr.write().to_buffered(&mut bytes)?;
    Ok(out.write_all(bytes.get_ref())?)
}
