#pragma once

#include "models/rules/Rule.h"

namespace tw {

/// Runs the rules that hold for a job's service. The rules, the service and the cache must outlive it.
class RuleChecker {
public:
    RuleChecker(const Rules& rules, const ServiceView& service, QDate today, const CodeCache& code)
        : m_rules(rules), m_service(service), m_today(today), m_code(code)
    {
    }

    /// Gravest first, then in the order of the table of fields.
    QList<Finding> check(const Job& job) const;

    /// Only what the rules that can report errors find, at whatever severity: the reasons that a choice doesn't fit.
    QList<Finding> conflicts(const Job& job) const;

    /// Runs those rules and one more.
    QList<Finding> conflictsAnd(const QString& rule, const Job& job) const;

private:
    template <typename Wanted>
    QList<Finding> run(const Job& job, Wanted wanted) const;

    const Rules& m_rules;
    ServiceView m_service;
    QDate m_today;
    const CodeCache& m_code;
};

} // namespace tw
