#include "models/rules/RuleChecker.h"

#include "models/job/Placeholders.h"

#include <algorithm>

namespace tw {

namespace {

/// Nobody reads more, and trying the fixes of each would make a huge file take quadratic time.
constexpr qsizetype maxFindingsOfARule = 50;

} // namespace

template <typename Wanted>
QList<Finding> RuleChecker::run(const Job& job, Wanted wanted) const
{
    const bool takesLocalCode = m_service.capabilities.has(FieldId::LocalCode);
    RuleContext context(job, m_service, m_today, takesLocalCode ? m_code.factsOf(job) : QList<CodeFacts>());
    context.data = m_code.dataOf(job);
    QList<Finding> findings;
    for (const Rule& rule : m_rules) {
        if (!wanted(rule) || !rule.holdsFor(job.service))
            continue;
        rule.check(context);
        context.findings.resize(std::min(context.findings.size(), maxFindingsOfARule));
        for (Finding& finding : context.findings) {
            // A placeholder is not a wrong value: it is a todo, and says nothing yet.
            if (!finding.holdsForPlaceholder && !Placeholders(job).at(finding.field).isEmpty())
                continue;
            finding.rule = rule.id;
            finding.why = rule.why;
            finding.severity = std::max(finding.severity, rule.severity);
            findings.append(std::move(finding));
        }
        context.findings.clear();
    }
    const auto order = [](const Finding& f) {
        return std::tuple(f.severity, positionOf(f.field.role ? FieldId::Launcher : f.field.id), f.field.role,
                          positionOf(f.field.id));
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const auto& a, const auto& b) { return order(a) < order(b); });
    return findings;
}

QList<Finding> RuleChecker::check(const Job& job) const
{
    return run(job, [](const Rule&) { return true; });
}

QList<Finding> RuleChecker::conflicts(const Job& job) const
{
    return conflictsAnd({}, job);
}

QList<Finding> RuleChecker::conflictsAnd(const QString& rule, const Job& job) const
{
    return run(
        job, [&rule](const Rule& candidate) { return candidate.severity == Severity::Error || candidate.id == rule; });
}

} // namespace tw
