#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace tw::test {

/// Makes scripts that compute a job's arguments in every way that people do, and some that can't be worked out.
class ScriptGenerator {
public:
    explicit ScriptGenerator(quint32 seed) : m_random(seed) {}

    /// It leaves the job in the variable `job`.
    QString python();
    QString bash();

private:
    using Grammar = QHash<QString, QStringList>;

    /// Replaces each «name» by one of its forms. The first form of each must end the recursion.
    QString expand(const Grammar& grammar, const QString& name, int depth);

    QRandomGenerator m_random;
};

} // namespace tw::test
