#pragma once

#include "models/rules/RequestCodec.h"
#include "models/rules/Rule.h"

namespace tw {

/// Runs one service's rules. The catalog, the capabilities, the codec and the cache must outlive it.
class RuleChecker {
public:
    RuleChecker(Rules rules, const Catalog& catalog, const Capabilities& capabilities, const RequestCodec& codec,
                QDate today, LargerFixes fixes, const CodeCache& code);

    const Rules& rules() const { return m_rules; }

    /// Gravest first, then in the wizard's order.
    QList<Finding> check(const Job& job) const;

    /// Only what the rules that can report errors find, at whatever severity: the reasons that a choice doesn't fit.
    QList<Finding> conflicts(const Job& job) const;

    /// Runs those rules and one more.
    QList<Finding> conflictsAnd(const QString& rule, const Job& job) const;

private:
    template <typename Wanted>
    QList<Finding> run(const Job& job, Wanted wanted) const;

    Rules m_rules;
    const Catalog* m_catalog;
    const Capabilities* m_capabilities;
    const RequestCodec* m_codec;
    QDate m_today;
    LargerFixes m_fixes;
    const CodeCache* m_code;
};

} // namespace tw
