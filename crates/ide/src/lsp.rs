//! `clix lsp`: the Language Server Protocol, on standard input and output.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use clix_compiler::Severity;
use clix_compiler::query::{Edit, Extent, Mark, Position, Sort, Symbol};
use clix_server::source::Source;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::Project;

/// Folders above a file in which its game is looked for.
const ABOVE: usize = 6;

#[derive(Default)]
struct Server {
    /// The open documents, by their addresses.
    texts: BTreeMap<Url, String>,
    /// Those that have changed since they were checked.
    stale: BTreeSet<Url>,
    /// By the main file of a game, its files that have diagnostics.
    marked: BTreeMap<Url, BTreeSet<Url>>,
}

/// A document's game, and the folder that the game's paths start from.
struct Found {
    project: Project,
    folder: PathBuf,
    own: (String, Url),
}

impl Found {
    fn address(&self, file: &str) -> Url {
        let other = (file != self.own.0).then(|| Url::from_file_path(self.folder.join(file)).ok());
        other.flatten().unwrap_or_else(|| self.own.1.clone())
    }
}

fn real_path(address: &Url) -> PathBuf {
    let path = address.to_file_path().unwrap_or_else(|()| address.path().into());
    path.canonicalize().unwrap_or(path)
}

fn within(path: &Path, folder: &Path) -> Option<String> {
    Some(path.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
}

fn diagnostic(Mark { severity, message, hint, place, .. }: &Mark) -> Value {
    let message = hint.as_ref().map_or(message.clone(), |hint| format!("{message}\nhint: {hint}"));
    json!({ "range": place.range, "severity": if *severity == Severity::Error { 1 } else { 2 }, "source": "clix", "message": message })
}

fn text_edit(Edit { range, text }: &Edit) -> Value {
    json!({ "range": range, "newText": text })
}

fn completion(range: Extent, order: usize, Symbol { name, sort, signature, help, .. }: Symbol) -> Value {
    let kind = match sort {
        Sort::Variable => 6,
        Sort::Field => 5,
        Sort::Constant => 21,
        Sort::Function | Sort::Builtin => 3,
        Sort::Class => 7,
        Sort::Keyword => 14,
        Sort::Event => 23,
    };
    let edit = text_edit(&Edit { range, text: name.clone() });
    json!({ "label": name, "kind": kind, "detail": signature, "documentation": help, "sortText": format!("{order:05}"), "textEdit": edit })
}

impl Server {
    /// The nearest game above that has the file, or else the file as a lone script.
    fn find(&self, address: &Url) -> Option<Found> {
        let (path, text) = (real_path(address), self.texts.get(address)?);
        let open = |source: Option<Source>, folder: &Path| {
            let drafts = self
                .texts
                .iter()
                .filter_map(|(address, text)| Some((within(&real_path(address), folder)?, text.clone())));
            let file = within(&path, folder)?;
            let project = Project::new(source.as_ref(), drafts.collect(), &file, text.clone());
            Some(Found { project, folder: folder.into(), own: (file, address.clone()) })
        };
        let mut games = path
            .ancestors()
            .skip(1)
            .take(ABOVE)
            .filter_map(|folder| open(Some(Source::at(folder).ok()?), folder));
        let game = games.find(|found| found.project.is_part_of_the_game() || Source::is_test(&found.own.0));
        game.or_else(|| open(Source::at(&path).ok(), path.parent()?))
    }

    fn note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let address = Url::parse(params["textDocument"]["uri"].as_str()?).ok()?;
        let text = match method.as_str() {
            "textDocument/didOpen" => &params["textDocument"]["text"],
            "textDocument/didChange" => &params["contentChanges"].as_array()?.last()?["text"],
            "textDocument/didClose" => {
                self.texts.remove(&address);
                self.stale.extend(self.texts.keys().cloned());
                return None;
            }
            _ => &Value::Null,
        };
        self.texts.extend(text.as_str().map(|text| (address.clone(), text.to_owned())));
        self.stale.insert(address);
        Some(())
    }

    fn diagnostics(&mut self, address: &Url) -> Vec<Notification> {
        let Some(found) = self.find(address) else { return Vec::new() };
        let marked = self.marked.entry(found.address(&found.project.package.main)).or_default();
        let mut all =
            BTreeMap::from_iter(marked.iter().chain([address]).map(|address| (address.clone(), Vec::new())));
        for mark in found.project.check() {
            all.entry(found.address(&mark.place.file)).or_default().push(diagnostic(&mark));
        }
        *marked =
            all.iter().filter(|(_, marks)| !marks.is_empty()).map(|(address, _)| address.clone()).collect();
        let publish = |(address, marks): (Url, _)| {
            Notification::new(
                "textDocument/publishDiagnostics".into(),
                json!({ "uri": address.as_str(), "diagnostics": marks }),
            )
        };
        all.into_iter().map(publish).collect()
    }

    fn fixes(found: &Found, asked: Extent) -> Value {
        let is_near = |Mark { place, .. }: &Mark| {
            place.file == found.own.0
                && place.range.start.line <= asked.end.line
                && asked.start.line <= place.range.end.line
        };
        let actions = found.project.check().into_iter().filter(is_near).filter_map(|mark| {
            let edit = json!({ "changes": { found.own.1.as_str(): [text_edit(mark.fix.as_ref()?)] } });
            Some(json!({ "title": mark.hint.as_ref()?, "kind": "quickfix", "isPreferred": true, "diagnostics": [diagnostic(&mark)], "edit": edit }))
        });
        actions.collect()
    }

    /// `None` for a method that it does not know.
    fn answer(&self, method: &str, params: &Value) -> Option<Value> {
        let address = params["textDocument"]["uri"].as_str().and_then(|address| Url::parse(address).ok());
        let (found, at) = (
            address.and_then(|address| self.find(&address)),
            Position::deserialize(&params["position"]).unwrap_or_default(),
        );
        let meaning = |found: &Found| found.project.with_document(|document| document.meaning(at));
        Some(match method.strip_prefix("textDocument/")? {
            "completion" => json!(found.and_then(|found| found.project.with_document(|document| {
                let (range, symbols) = document.completions(at);
                Some(Vec::from_iter(symbols.into_iter().enumerate().map(|(order, symbol)| completion(range, order, symbol))))
            }))),
            "hover" => json!(found.as_ref().and_then(meaning).map(|(range, Symbol { signature, help, .. })| {
                json!({ "range": range, "contents": { "kind": "markdown", "value": format!("```\n{signature}\n```\n{help}") } })
            })),
            "definition" => json!(found.and_then(|found| {
                let place = meaning(&found)?.1.definition?;
                Some(json!({ "uri": found.address(&place.file).as_str(), "range": place.range }))
            })),
            "formatting" => json!(found.and_then(|found| found.project.format()).map(|edit| [text_edit(&edit)])),
            "codeAction" => json!(found.map(|found| Self::fixes(&found, Extent::deserialize(&params["range"]).unwrap_or_default()))),
            _ => return None,
        })
    }
}

/// Until the editor says to stop, or goes away.
pub fn serve() -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    connection.initialize(json!({
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": [".", "&", "("] },
        "hoverProvider": true,
        "definitionProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": true,
    }))?;
    let mut server = Server::default();
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => break,
            Message::Request(Request { id, method, params }) => {
                let response = match server.answer(&method, &params) {
                    Some(answer) => Response::new_ok(id, answer),
                    None => Response::new_err(
                        id,
                        ErrorCode::MethodNotFound as i32,
                        format!("clix does not know {method}."),
                    ),
                };
                connection.sender.send(response.into())?;
            }
            Message::Notification(notification) => drop(server.note(notification)),
            Message::Response(_) => {}
        }
        for address in std::mem::take(&mut server.stale) {
            server
                .diagnostics(&address)
                .into_iter()
                .try_for_each(|news| connection.sender.send(news.into()))?;
        }
    }
    drop(connection);
    Ok(threads.join()?)
}
