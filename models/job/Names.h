#pragma once

#include "models/job/Job.h"

namespace tw {

/// Ids stand in files and JSON output and never change; labels are for people.
QString roleId(Role role);
std::optional<Role> roleFromId(const QString& id);
/// "Master", "Workers".
QString roleLabel(Role role);
/// "the master", "the workers": for the middle of a sentence.
QString rolePhrase(Role role);

QString codeKindId(CodeKind kind);
std::optional<CodeKind> codeKindFromId(const QString& id);

QList<Framework> allFrameworks();
QString frameworkId(Framework framework);
std::optional<Framework> frameworkFromId(const QString& id);
QString frameworkLabel(Framework framework);

} // namespace tw
