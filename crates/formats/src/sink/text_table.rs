//! The encoder of the formats that spell each column as text.

use model::{Result, Symbols};

use super::encoder::{Encoder, Piece, Rows, Sink};
use super::framed::Framed;
use super::table::{Content, Table};
use crate::files::Chores;
use crate::records::{Value, Values};
use crate::writing::{Objects, Program, Scratch, Syntax};

pub(super) struct TextTable {
    syntax: Syntax,
    symbols: Symbols,
    /// For each column: which of a record's fields it is, or `None` for the job's next own column.
    fields: Vec<Option<usize>>,
    /// The field with the JSON members that the first records lack, if all columns are written.
    late_members: Option<usize>,
    structure: String,
    frame: Framed,
}

impl TextTable {
    pub fn delimited(table: &mut Table<'_, '_>, delimiter: u8) -> Self {
        let late_members = table.take_late_members().map(|(_, field)| field);
        let names = Vec::from_iter(table.columns.iter().map(|column| column.name.as_str()));
        let syntax = Syntax::Delimited(delimiter);
        let mut frame = Framed::default();
        if table.has_header {
            let header = names.iter().map(|name| Value::Text(name.as_bytes()));
            syntax.write_row(header, &table.symbols, &mut frame.head);
        }
        let structure = format!("columns {}", names.join(","));
        let fields = fields(table);
        Self { syntax, symbols: table.symbols.clone(), fields, late_members, structure, frame }
    }

    /// Objects name their own members, so any inputs may share a file, and late members are kept.
    pub fn objects(table: &mut Table<'_, '_>, objects: Objects, frame: Framed) -> Self {
        let late = table.take_late_members();
        let mut keys =
            Vec::from_iter(table.columns.iter().map(|column| Syntax::json_key(&column.name)));
        let mut fields = fields(table);
        let mut optional = 0;
        if let Some((place, field)) = late {
            keys.insert(place, Vec::new());
            fields.insert(place, Some(field));
            optional = place + 1;
        }
        Self {
            syntax: Syntax::Json { keys, optional, objects },
            symbols: table.symbols.clone(),
            fields,
            late_members: late.map(|(_, field)| field),
            structure: String::new(),
            frame,
        }
    }

    /// Whether an object can take these members, since none has the key of a column after them.
    fn takes(&self, members: &[u8]) -> bool {
        let Syntax::Json { keys, optional, .. } = &self.syntax else { return false };
        keys[*optional..].iter().all(|key| memchr::memmem::find(members, key).is_none())
    }
}

fn fields(table: &mut Table<'_, '_>) -> Vec<Option<usize>> {
    let contents = Vec::from_iter(table.columns.iter().map(|column| column.content));
    let field = |content| match content {
        Content::Own { .. } => None,
        Content::Input(column) => Some(table.request().carry(column)),
    };
    contents.into_iter().map(field).collect()
}

impl Encoder for TextTable {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        if let Some(field) = self.late_members {
            rows.check_late_members(field, |members| self.takes(members))?;
        }
        let mut own = rows.own.iter().copied();
        let column = |&field: &Option<usize>| match field {
            Some(field) => (Values::Fields(rows.input(), field), rows.records),
            None => own.next().expect("the job gives each of its columns"),
        };
        let columns = Vec::from_iter(self.fields.iter().map(column));
        let (text, scratch) = piece.parts::<Scratch>();
        let program = Program { columns: &columns, syntax: &self.syntax, symbols: &self.symbols };
        program.write(rows.records.len(), scratch, text);
        Ok(())
    }

    fn sink(&self, _: &Chores) -> Result<Box<dyn Sink>> {
        Ok(Box::new(self.frame.clone()))
    }

    fn structure(&self) -> String {
        self.structure.clone()
    }
}
