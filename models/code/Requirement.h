#pragma once

#include <QStringList>

namespace tw {

/// One line for pip, such as `torch[opt]>=2.4; sys_platform == "linux"`, taken apart.
struct Requirement {
    QString name; ///< In lower case, with dashes. Empty for a path or an address that names no package.
    QStringList extras;
    QString versions; ///< Such as `>=2.4,<3`.
    QString url;      ///< Or a path.
    QString marker;

    /// Without hashes and other options.
    QString text() const;
};

/// Nothing if pip would not take the line.
std::optional<Requirement> parseRequirement(const QString& line);

/// The first of the lines that names this package.
std::optional<Requirement> findRequirement(const QStringList& lines, const QString& name);

QString normalPackageName(const QString& name);

/// Whether a specifier such as `>=2.4,!=2.5.*` allows a release. A part that can't be read allows any.
bool allowsVersion(const QString& versions, const QString& version);
/// Whether it allows some release of a Python such as 3.12.
bool allowsPython(const QString& versions, const QString& python);
/// Whether every version that it allows is older than this one.
bool allowsOnlyBefore(const QString& versions, const QString& version);

/// Poetry's `^1.2`, `~1.2` or `1.2` as pip writes it.
QString versionsFromPoetry(const QString& constraint);

} // namespace tw
