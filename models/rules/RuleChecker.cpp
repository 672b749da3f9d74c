#include "models/rules/RuleChecker.h"

#include "models/job/Placeholders.h"

#include <algorithm>

namespace tw {

namespace {

/// Nobody reads more, and trying the fixes of each would make a huge file take quadratic time.
constexpr qsizetype maxFindingsOfARule = 50;

} // namespace

RuleChecker::RuleChecker(Rules rules, const Catalog& catalog, const Capabilities& capabilities,
                         const RequestCodec& codec, QDate today, LargerFixes fixes, const CodeCache& code)
    : m_rules(std::move(rules)), m_catalog(&catalog), m_capabilities(&capabilities), m_codec(&codec), m_today(today),
      m_fixes(std::move(fixes)), m_code(&code)
{
}

template <typename Wanted>
QList<Finding> RuleChecker::run(const Job& job, Wanted wanted) const
{
    RuleContext context(job, *m_catalog, *m_capabilities, *m_codec, m_today, m_fixes,
                        m_code->factsOf(m_capabilities->has(FieldId::LocalCode) ? job : Job()));
    QList<Finding> findings;
    for (const Rule& rule : m_rules) {
        if (!wanted(rule))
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
        return std::tuple(f.severity, f.field.step(), f.field.role, f.field.id);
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
