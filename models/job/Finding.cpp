#include "models/job/Finding.h"

#include <algorithm>

namespace tw {

QString severityId(Severity severity)
{
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Todo:
        return "todo";
    case Severity::Warning:
        return "warning";
    case Severity::Note:
        return "note";
    }
    return {};
}

Job Fix::appliedTo(Job job) const
{
    edit(job);
    return job;
}

Finding& Finding::fix(const QString& title, Edit edit)
{
    proposals.append({title, std::move(edit)});
    return *this;
}

Finding& Finding::fix(Fix::Kind kind)
{
    proposals.append({.kind = kind});
    return *this;
}

Finding& Finding::fixTo(const QString& title, const QString& value)
{
    return fix(title, [target = field, value](Job& job) { setText(job, target, value); });
}

Finding& Finding::fixByRemoving(const QString& title)
{
    return fix(title, [target = field](Job& job) { clearField(job, target); });
}

Finding& Finding::evenIfPlaceholder()
{
    holdsForPlaceholder = true;
    return *this;
}

Finding& Finding::also(const Field& other)
{
    alsoAt = other;
    return *this;
}

Finding& Finding::unsureIf(bool unsure)
{
    if (unsure && severity == Severity::Error)
        severity = Severity::Warning;
    return *this;
}

qsizetype countOf(const QList<Finding>& findings, Severity severity)
{
    return std::count_if(findings.begin(), findings.end(),
                         [severity](const Finding& finding) { return finding.severity == severity; });
}

QList<Finding> addedFindings(const QList<Finding>& before, const QList<Finding>& after)
{
    QList<Finding> unmatched = before;
    QList<Finding> added;
    for (const Finding& finding : after) {
        const auto old = std::find_if(unmatched.begin(), unmatched.end(), [&finding](const Finding& other) {
            return other.rule == finding.rule && other.field.id == finding.field.id
                   && other.field.role == finding.field.role && other.severity <= finding.severity;
        });
        if (old == unmatched.end())
            added.append(finding);
        else
            unmatched.erase(old);
    }
    return added;
}

} // namespace tw
