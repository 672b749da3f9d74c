#include "models/job/Finding.h"

#include <algorithm>

namespace tw {

QString severityId(Severity severity)
{
    return QStringList{"error", "todo", "warning", "note"}.value(int(severity));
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

} // namespace tw
