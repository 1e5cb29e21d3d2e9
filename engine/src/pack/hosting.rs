//! What `zaroff-host` needs of a project. Like all of [`inspect`](crate::inspect), it may change in any release.

use super::editing::assigned_key;
use super::project::Project;
use crate::script::HostFunction;

impl Project {
    /// With a game there to carry out its acts and move its bodies. This needs the feature `inspect`.
    pub fn hosted(self) -> Self {
        Self { is_hosted: true, ..self }
    }

    /// As it runs with no game. This needs the feature `inspect`.
    pub fn unhosted(&self) -> Self {
        self.without_game()
    }

    /// Like [`Project::set`], but in place of any earlier override of that key. This needs the feature `inspect`.
    pub fn set_again(mut self, assignment: &str) -> Self {
        let key = assigned_key(assignment);
        self.overrides.retain(|earlier| assigned_key(earlier) != key);
        self.set(assignment)
    }

    /// Each host function, with its name. This needs the feature `inspect`.
    pub fn host_functions(&self) -> Vec<(String, HostFunction)> {
        self.functions.iter().map(|(name, function)| (name.to_string(), function.clone())).collect()
    }

    /// Like [`Project::function`], for one that is told who calls it and when. This needs the feature `inspect`.
    pub fn with_host_function(mut self, name: &str, function: HostFunction) -> Self {
        self.functions.add(name, function);
        self
    }
}
