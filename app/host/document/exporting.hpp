// What a session hands back to a game. It is the scene at time 0 with every edit, so that where
// the bodies have got to is no part of it.
#pragma once

#include "host/document/session.hpp"

#include <fulcrum/export.hpp>

namespace fulcrum::host {

/// The whole scene, or some things of the present world and the joints among them. `folder` is
/// where the text will be kept. Throws Error.
Exported exportSession(const Session& session, ExportTarget target,
                       const std::optional<Compound>& chosen = {},
                       const std::filesystem::path& folder = {});

inline OutputKind outputKindOf(std::optional<ExportTarget> target) {
    return target == ExportTarget::Rube ? OutputKind::Rube : OutputKind::Other;
}

/// The format of the file that was opened, in whose terms changes are listed.
SceneFormat formatOf(const Source& source);
/// All that differs from the scene as it was opened, a plugin's parameters too.
std::vector<Change> changesSinceOpening(const Document& document);

} // namespace fulcrum::host
