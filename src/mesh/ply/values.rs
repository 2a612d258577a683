//! The numbers of a PLY file, one after another.

use std::io::Read;
use std::vec;

use anyhow::{Result, anyhow, bail, ensure};
use ply_rs_bw::ply;
use rayon::prelude::*;

use crate::mesh::blocks::Cutter;
use crate::mesh::number;
use crate::mesh::text::{self, Statements};

const CUT_SHORT: &str = "the file ends before all that its header states, so it may have been cut short";

pub trait Values {
    /// Goes on to the next vertex, face or other element.
    fn start_record(&mut self) -> Result<()>;
    fn next(&mut self, kind: ScalarType) -> Result<f64>;
}

/// ply-rs-bw's type, as one that can be copied.
#[derive(Clone, Copy)]
pub enum ScalarType {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Float,
    Double,
}

impl From<&ply::ScalarType> for ScalarType {
    fn from(kind: &ply::ScalarType) -> Self {
        match kind {
            ply::ScalarType::Char => Self::Char,
            ply::ScalarType::UChar => Self::UChar,
            ply::ScalarType::Short => Self::Short,
            ply::ScalarType::UShort => Self::UShort,
            ply::ScalarType::Int => Self::Int,
            ply::ScalarType::UInt => Self::UInt,
            ply::ScalarType::Float => Self::Float,
            ply::ScalarType::Double => Self::Double,
        }
    }
}

pub fn size(kind: ScalarType) -> usize {
    match kind {
        ScalarType::Char | ScalarType::UChar => 1,
        ScalarType::Short | ScalarType::UShort => 2,
        ScalarType::Int | ScalarType::UInt | ScalarType::Float => 4,
        ScalarType::Double => 8,
    }
}

pub struct Binary<R, const IS_BIG_ENDIAN: bool> {
    reader: R,
    bytes: Vec<u8>,
    at: usize,
}

impl<R: Read, const IS_BIG_ENDIAN: bool> Binary<R, IS_BIG_ENDIAN> {
    pub fn new(reader: R) -> Self {
        Self { reader, bytes: Vec::new(), at: 0 }
    }

    /// Least significant first.
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        if self.at + N > self.bytes.len() {
            self.refill(N)?;
        }
        let mut bytes: [u8; N] = self.bytes[self.at..self.at + N].try_into()?;
        self.at += N;
        if IS_BIG_ENDIAN {
            bytes.reverse();
        }
        Ok(bytes)
    }

    #[cold]
    fn refill(&mut self, needed: usize) -> Result<()> {
        self.bytes.drain(..std::mem::take(&mut self.at));
        self.reader.by_ref().take(128 << 10).read_to_end(&mut self.bytes)?;
        ensure!(self.bytes.len() >= needed, CUT_SHORT);
        Ok(())
    }
}

impl<R: Read, const IS_BIG_ENDIAN: bool> Values for Binary<R, IS_BIG_ENDIAN> {
    fn start_record(&mut self) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn next(&mut self, kind: ScalarType) -> Result<f64> {
        Ok(match kind {
            ScalarType::Char => i8::from_le_bytes(self.take()?).into(),
            ScalarType::UChar => u8::from_le_bytes(self.take()?).into(),
            ScalarType::Short => i16::from_le_bytes(self.take()?).into(),
            ScalarType::UShort => u16::from_le_bytes(self.take()?).into(),
            ScalarType::Int => i32::from_le_bytes(self.take()?).into(),
            ScalarType::UInt => u32::from_le_bytes(self.take()?).into(),
            ScalarType::Float => f32::from_le_bytes(self.take()?).into(),
            ScalarType::Double => f64::from_le_bytes(self.take()?),
        })
    }
}

/// Some whole lines of text.
#[derive(Default)]
struct Block {
    numbers: Vec<f64>,
    /// For each line, where its numbers end.
    ends: Vec<u32>,
    /// A word that is no number. It ends the last line early, and the block with it.
    fault: Option<String>,
    /// No line break follows the last line.
    is_open: bool,
}

impl Block {
    fn parse(text: Vec<u8>) -> Self {
        let mut block = Self { numbers: Vec::with_capacity(text.len() / 5), ..Self::default() };
        for statement in Statements::new(&text) {
            let mut rest = text::trim_end(&statement.text);
            while !rest.is_empty() && block.fault.is_none() {
                match number::take(rest) {
                    Ok((number, after)) => (_, rest) = (block.numbers.push(number), after),
                    Err(word) => block.fault = Some(text::shown(word)),
                }
            }
            block.ends.push(block.numbers.len() as u32);
            block.is_open = statement.is_open;
            if block.fault.is_some() {
                break;
            }
        }
        block
    }
}

/// A record is a line. Blank lines, and numbers after those that the header names, are passed over.
pub struct Text<R> {
    cutter: Cutter<R>,
    waiting: vec::IntoIter<Block>,
    block: Block,
    /// The file's lines that have been started, and how many of them are the block's.
    lines: usize,
    own_lines: usize,
    /// What is left of the line's numbers.
    at: usize,
    end: usize,
}

impl<R: Read> Text<R> {
    /// `lines` have been read already.
    pub fn new(reader: R, lines: usize) -> Self {
        let (cutter, waiting) = (Cutter::new(reader), Vec::new().into_iter());
        Self { cutter, waiting, block: Block::default(), lines, own_lines: 0, at: 0, end: 0 }
    }

    #[cold]
    fn shortage(&self) -> anyhow::Error {
        match (self.own_lines == self.block.ends.len(), &self.block.fault) {
            (true, _) if self.block.is_open => anyhow!(CUT_SHORT),
            (true, Some(word)) => anyhow!("line {} has `{word}` where a number is needed", self.lines),
            _ => anyhow!("line {} has fewer numbers than the header states", self.lines),
        }
    }
}

impl<R: Read> Values for Text<R> {
    #[inline]
    fn start_record(&mut self) -> Result<()> {
        self.at = self.end;
        while self.at == self.end {
            if let Some(&end) = self.block.ends.get(self.own_lines) {
                (self.end, self.own_lines, self.lines) = (end as usize, self.own_lines + 1, self.lines + 1);
                continue;
            } else if self.block.fault.is_some() {
                return Err(self.shortage());
            } else if self.waiting.len() == 0 {
                self.waiting = self.cutter.batch()?.into_par_iter().map(Block::parse).collect::<Vec<_>>().into_iter();
            }
            let Some(block) = self.waiting.next() else { bail!(CUT_SHORT) };
            (self.block, self.own_lines, self.at, self.end) = (block, 0, 0, 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn next(&mut self, _: ScalarType) -> Result<f64> {
        if self.at == self.end {
            return Err(self.shortage());
        }
        self.at += 1;
        Ok(self.block.numbers[self.at - 1])
    }
}
