//! Giving definitions the params that a scenario sets.

use super::scenario::Scenario;
use crate::base::{Code, Name, Span, Table, plain, suggest};
use crate::config::{Data, Findings, Node};
use crate::mind::{DefKey, Library};

/// A value that a scenario gives to a param.
struct ParamValue<'a> {
    definition: DefKey,
    param: &'a Name,
    node: &'a Node,
}

/// A param is its script's default, unless `[params]` sets it, unless the group's own `params` do.
pub fn link_params(scenario: &Scenario, library: &mut Library, findings: &Findings) {
    let shared = read(scenario.params.as_ref(), library, findings);
    let by_group: Vec<_> = scenario.groups.iter().map(|spec| read(spec.params.as_ref(), library, findings)).collect();
    let keys: Vec<DefKey> = library.all().map(|(key, _)| key).collect();
    for key in keys {
        let defaults = library.get(key).params.iter().map(|param| (param.name.as_str(), param.default.clone()));
        let for_all = with_values(Table::record(defaults), key, &shared);
        let for_groups = by_group.iter().map(|values| with_values(for_all.clone(), key, values)).collect();
        library.set_params(key, for_all, for_groups);
    }
}

fn with_values(mut params: Table, definition: DefKey, values: &[ParamValue]) -> Table {
    for value in values.iter().filter(|value| value.definition == definition) {
        params.set(value.param, value.node.to_value());
    }
    params
}

/// Reads a `params` table. Of two values for one param, the later wins.
fn read<'a>(params: Option<&'a Node>, library: &Library, findings: &Findings) -> Vec<ParamValue<'a>> {
    let mut reader = ParamReader { library, findings, values: Vec::new() };
    for (name, table) in params.into_iter().flat_map(Node::entries) {
        reader.read_table(name, table);
    }
    // `[params."a.b"]` and `--set params.a.b.x` are different tables, so only their layers say which wins.
    reader.values.sort_by_key(|value| value.node.layer);
    reader.values
}

struct ParamReader<'a, 'l> {
    library: &'l Library,
    findings: &'l Findings,
    values: Vec<ParamValue<'a>>,
}

impl<'a> ParamReader<'a, '_> {
    /// Reads the table for the definition `name`.
    fn read_table(&mut self, name: &str, table: &'a Node) {
        if !matches!(table.data, Data::Table(_)) {
            let message = format!("params belong to a script, as in [params.\"guard\"] and then `{name} = ...`");
            return self.findings.add_error(Code::BadValue, &table.span, message);
        }
        for (key, value) in table.entries() {
            self.read_entry(name, table, key, value);
        }
    }

    fn read_entry(&mut self, name: &str, table: &Node, key: &'a Name, value: &'a Node) {
        let library = self.library;
        let pack = value.span.file.pack;
        let name_in_run = library.name_in_run(name);
        // A param also reaches what its script overrides, since that may be what does the work.
        let versions = library.name_table.versions(&name_in_run, pack);
        let versions = versions.iter().filter_map(|name| library.named(name));
        let takers: Vec<DefKey> = versions.filter(|&version| library.get(version).param(key).is_some()).collect();
        let meant = match library.full_name(&name_in_run, pack) {
            Ok(full_name) => library.named(&full_name),
            Err(message) if name.contains('/') || !takers.is_empty() => {
                return self.findings.add_error(Code::Dependency, &value.span, message);
            }
            Err(_) => None,
        };
        if !takers.is_empty() {
            return self.set_param(meant, &takers, key, value);
        }
        // Without quotes, the dots of a name make tables inside tables.
        let longer_name = format!("{name}.{key}");
        if matches!(value.data, Data::Table(_)) && (meant.is_none() || self.starts_a_name(&longer_name)) {
            return self.read_table(&longer_name, value);
        }
        match meant {
            Some(definition) => self.report_unknown_param(name, definition, key, &value.span),
            None => self.report_unknown_definition(name, &table.span),
        }
    }

    /// The value must suit the definition that is `meant`. Of those that it overrides, it reaches the ones that it suits.
    fn set_param(&mut self, meant: Option<DefKey>, takers: &[DefKey], param: &'a Name, node: &'a Node) {
        let library = self.library;
        let value = node.to_value();
        let check = |definition: DefKey| library.check_param(library.get(definition), param, &value);
        let suited: Vec<DefKey> = takers.iter().copied().filter(|&taker| check(taker).is_ok()).collect();
        let must_suit = meant.filter(|meant| takers.contains(meant)).or(suited.is_empty().then_some(takers[0]));
        if let Some(Err(message)) = must_suit.map(check) {
            return self.findings.add_error(Code::BadValue, &node.span, message);
        }
        self.values.extend(suited.into_iter().map(|definition| ParamValue { definition, param, node }));
    }

    /// Whether a definition has this name, or one that goes on from it after a dot.
    fn starts_a_name(&self, start: &str) -> bool {
        let mut rests = self.library.definitions().filter_map(|it| plain(&it.name).strip_prefix(plain(start)));
        rests.any(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    fn report_unknown_param(&self, name: &str, definition: DefKey, key: &str, span: &Span) {
        let known = self.library.get(definition).params.iter().map(|param| &param.name);
        let advice = suggest(key, known, "add it to `params` in the script");
        self.findings.add_error(Code::UnknownKey, span, format!("`{name}` has no param `{key}`; {advice}"));
    }

    fn report_unknown_definition(&self, name: &str, span: &Span) {
        let with_params = self.library.definitions().filter(|definition| !definition.params.is_empty());
        let otherwise = "`params` takes a script's name; for one group, write `groups.NAME.params.SCRIPT`";
        let advice = suggest(name, with_params.map(|definition| &definition.name_in_files), otherwise);
        self.findings.add_error(Code::UnknownName, span, format!("no script defines `{name}`; {advice}"));
    }
}
