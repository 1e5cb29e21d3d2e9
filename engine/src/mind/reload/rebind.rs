//! Bringing an agent's drives into line with an edited `enter`.

use crate::locomotion::Drive;
use crate::mind::agent::AgentData;

impl AgentData {
    /// Replaces the drives that a scope's `enter` bound, where its dry runs `before` and `now` differ. If it failed
    /// before, all are replaced. If it fails now, all are kept.
    pub(in crate::mind) fn rebind(&mut self, scope: u32, before: Option<&[Drive]>, now: Option<&[Drive]>) {
        let Some(now) = now else { return };
        if before == Some(now) {
            return;
        }
        let is_from_enter = |drive: &Drive| drive.scope == scope && drive.entered;
        let bound = self.motor.drives.iter().filter(|drive| is_from_enter(drive)).count();
        if let Some(before) = before
            && before.len() == now.len()
            && bound == now.len()
        {
            // They are changed one for one, so that handles stay good, and a drive whose weight alone has changed keeps
            // its goal.
            let live_drives = self.motor.drives.iter_mut().filter(|drive| is_from_enter(drive));
            for (live, (before, now)) in live_drives.zip(before.iter().zip(now)) {
                live.weight = now.weight;
                live.priority = now.priority;
                live.life = now.life;
                if before.kind != now.kind {
                    live.kind = now.kind.clone();
                }
            }
            return;
        }
        self.motor.drives.retain(|drive| !is_from_enter(drive));
        for drive in now {
            let serial = self.next_serial();
            self.motor.drives.push(Drive { serial, scope, ..drive.clone() });
        }
    }
}
