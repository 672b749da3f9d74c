#include "models/code/Requirement.h"

#include "models/base/Text.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace tw {
namespace {

struct VersionClause {
    QString operation;
    QVersionNumber version;
    bool isPrefix = false; ///< It ends with `.*`.
};

QList<VersionClause> clausesOf(const QString& versions)
{
    static const QRegularExpression clause(R"((===?|~=|!=|<=?|>=?|\^|~)?\s*v?(\d+(?:\.\d+)*)(\.\*)?[\w.+!-]*)");
    QList<VersionClause> clauses;
    for (const auto& match : clause.globalMatch(versions))
        clauses.append({match.captured(1), QVersionNumber::fromString(match.captured(2)), match.hasCaptured(3)});
    return clauses;
}

/// 1.2.3 becomes 2 at position 0, and 1.3 at position 1.
QVersionNumber nextVersionAt(const QVersionNumber& version, qsizetype position)
{
    QList<int> segments = version.segments().mid(0, position + 1);
    segments.last() = qMin(segments.last(), 1'000'000'000) + 1;
    return QVersionNumber(segments);
}

int compareReleases(const QVersionNumber& a, const QVersionNumber& b)
{
    return QVersionNumber::compare(a.normalized(), b.normalized());
}

/// The first version past a `~=` clause or a prefix.
QVersionNumber endOf(const VersionClause& clause)
{
    const qsizetype last = clause.version.segmentCount() - 1;
    return nextVersionAt(clause.version, clause.isPrefix ? last : std::max<qsizetype>(0, last - 1));
}

bool satisfies(const QVersionNumber& version, const VersionClause& clause)
{
    if (clause.version.isNull())
        return true;
    const int order = compareReleases(version, clause.version);
    const bool isInRange = order >= 0 && compareReleases(version, endOf(clause)) < 0;
    const bool isEqual = clause.isPrefix ? isInRange : order == 0;
    const QString& operation = clause.operation;
    if (operation.startsWith("=="))
        return isEqual;
    if (operation == "!=")
        return !isEqual;
    if (operation == "~=")
        return isInRange;
    if (operation.startsWith(u'<'))
        return order < 0 || (order == 0 && operation == "<=");
    if (operation.startsWith(u'>'))
        return order > 0 || (order == 0 && operation == ">=");
    return true;
}

} // namespace

QString Requirement::text() const
{
    QString line = name + (extras.isEmpty() ? QString() : u'[' + extras.join(u',') + u']');
    if (url.isEmpty())
        line += versions;
    else
        line = name.isEmpty() ? url : line + " @ " + url;
    return marker.isEmpty() ? line : line + " ; " + marker;
}

QString normalPackageName(const QString& name)
{
    static const QRegularExpression separators("[-_.]+");
    return name.toLower().replace(separators, "-");
}

std::optional<Requirement> parseRequirement(const QString& line)
{
    static const QRegularExpression options(R"(\s+--(hash|config-settings|global-option)[= ].*)");
    // A name, [extras], then either "@ address" or version clauses, then "; marker".
    static const QRegularExpression named(
        R"(^([A-Za-z\d][\w.-]*)\s*(?:\[([^\]]*)\])?\s*(?:@\s*(\S+)|\(?((?:\s*(?:===?|[~!<>]=|[<>])\s*[\w.*+!-]+\s*,?)*)\)?)\s*(?:;(.*))?$)");
    static const QRegularExpression located(R"(^(?:(?:-e|--editable)[= ]*)?([^;]*?)(?:\[([^\]]*)\])?\s*(?:;(.*))?$)");
    static const QRegularExpression egg(R"([#&]egg=([\w.-]+))");

    const QString text = line.trimmed().remove(options);
    const bool isArchive = matchesWhole(R"([^@]*\.(whl|zip|tar\.gz|tgz)(\[.*\])?\s*(;.*)?)", text);
    const auto extrasIn = [](QString list) { return list.remove(u' ').split(u',', Qt::SkipEmptyParts); };
    if (const auto match = named.match(text); match.hasMatch() && !isArchive)
        return Requirement{normalPackageName(match.captured(1)), extrasIn(match.captured(2)),
                           match.captured(4).remove(u' '), match.captured(3), match.captured(5).trimmed()};
    const auto match = located.match(text);
    const QString url = match.captured(1);
    const bool isEditable = text.startsWith("-e") || text.startsWith("--editable");
    if (url.isEmpty() || url.startsWith(u'-')
        || !(isArchive || isEditable || url.startsWith(u'.') || url.contains(u'/') || url.startsWith("${")))
        return std::nullopt;
    return Requirement{normalPackageName(egg.match(url).captured(1)),
                       extrasIn(match.captured(2)),
                       {},
                       url,
                       match.captured(3).trimmed()};
}

std::optional<Requirement> findRequirement(const QStringList& lines, const QString& name)
{
    for (const QString& line : lines) {
        // Most lines are passed over by their first letter, since a lock file has hundreds.
        if (!line.startsWith(name.left(1), Qt::CaseInsensitive) && !line.contains("egg="))
            continue;
        if (auto requirement = parseRequirement(line); requirement && requirement->name == name)
            return requirement;
    }
    return std::nullopt;
}

bool allowsVersion(const QString& versions, const QString& version)
{
    const QList<VersionClause> clauses = clausesOf(versions);
    const QVersionNumber release = QVersionNumber::fromString(version);
    return std::all_of(clauses.begin(), clauses.end(), [&](const auto& clause) { return satisfies(release, clause); });
}

bool allowsPython(const QString& versions, const QString& python)
{
    constexpr int lastPatch = 30;
    const QList<VersionClause> clauses = clausesOf(versions);
    const QVersionNumber minor = QVersionNumber::fromString(python);
    for (int patch = 0; patch <= lastPatch; ++patch) {
        const QVersionNumber release(minor.majorVersion(), minor.minorVersion(), patch);
        if (std::all_of(clauses.begin(), clauses.end(), [&](const auto& clause) { return satisfies(release, clause); }))
            return true;
    }
    return false;
}

bool allowsOnlyBefore(const QString& versions, const QString& version)
{
    const QVersionNumber limit = QVersionNumber::fromString(version);
    const QList<VersionClause> clauses = clausesOf(versions);
    return std::any_of(clauses.begin(), clauses.end(), [&limit](const VersionClause& clause) {
        if (clause.version.isNull())
            return false;
        if (clause.operation == "~=" || (clause.isPrefix && clause.operation == "=="))
            return compareReleases(endOf(clause), limit) <= 0;
        if (clause.operation == "<")
            return compareReleases(clause.version, limit) <= 0;
        return (clause.operation == "<=" || clause.operation.startsWith("=="))
               && compareReleases(clause.version, limit) < 0;
    });
}

QString versionsFromPoetry(const QString& constraint)
{
    // pip has no "or", so such a constraint is left open.
    if (constraint.contains(u'|'))
        return {};
    if (matchesWhole(R"(\d[\w.+*]*)", constraint.trimmed()))
        return "==" + constraint.trimmed();
    QStringList parts;
    for (const VersionClause& clause : clausesOf(constraint)) {
        const QList<int> segments = clause.version.segments();
        const QString version = clause.version.toString() + (clause.isPrefix ? ".*" : "");
        if (segments.isEmpty())
            continue;
        qsizetype fixed = std::min<qsizetype>(1, segments.size() - 1);
        if (clause.operation == "^")
            fixed = std::find_if(segments.begin(), segments.end() - 1, [](int n) { return n != 0; }) - segments.begin();
        if (clause.operation == "^" || clause.operation == "~")
            parts << ">=" + version << u'<' + nextVersionAt(clause.version, fixed).toString();
        else
            parts << (clause.operation.isEmpty() ? "==" : clause.operation) + version;
    }
    return parts.join(u',');
}

} // namespace tw
