#include "models/job/Count.h"

#include "models/base/Text.h"

namespace tw {

Count Count::fromText(const QString& text)
{
    Count count;
    count.m_text = text;
    return count;
}

std::optional<qint64> Count::value() const
{
    bool isNumber = false;
    const int number = m_text.toInt(&isNumber);
    // Comparing the spelling keeps out `010`, which gcloud reads as eight.
    if (!isNumber || number < 0 || QString::number(number) != m_text)
        return std::nullopt;
    return number;
}

Tree Count::toTree() const
{
    const auto number = value();
    return number ? Tree::number(*number) : Tree::string(m_text);
}

std::optional<double> Count::amount() const
{
    return matchesWhole(R"(\d{1,12}(\.\d+)?)", m_text) ? std::optional(m_text.toDouble()) : std::nullopt;
}

} // namespace tw
