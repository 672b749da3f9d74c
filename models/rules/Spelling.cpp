#include "models/rules/Spelling.h"

#include <algorithm>

namespace tw {
namespace {

constexpr qsizetype longestName = 64;

QString withoutSeparators(const QString& text)
{
    return text.toLower().removeIf([](QChar c) { return !c.isLetterOrNumber(); });
}

QString digitsOf(QString text)
{
    return text.removeIf([](QChar c) { return !c.isDigit(); });
}

/// A short first word with a digit, such as `n2d`, names a hardware family; another such word is another family.
QString familyOf(const QString& text)
{
    qsizetype end = 0;
    while (end < text.size() && text[end].isLetterOrNumber())
        ++end;
    const QString word = text.first(end).toLower();
    return word.size() <= 5 && !digitsOf(word).isEmpty() ? word : QString();
}

/// Insertions, deletions, substitutions and swaps of neighbours.
int editDistance(const QString& a, const QString& b)
{
    std::vector<std::vector<int>> d(a.size() + 1, std::vector<int>(b.size() + 1));
    for (qsizetype i = 0; i <= a.size(); ++i) {
        for (qsizetype j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                d[i][j] = int(i + j);
                continue;
            }
            d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[a.size()][b.size()];
}

/// The last word of a name such as NVIDIA_TESLA_T4, where it is a model number.
QString modelOf(const QString& text)
{
    const QString word = text.toLower().replace(u'-', u'_').section(u'_', -1);
    return word.size() <= 5 && !digitsOf(word).isEmpty() ? word : QString();
}

template <typename Accept>
QString nearestName(const QString& text, const QStringList& known, Accept accept)
{
    if (text.size() > longestName)
        return {};
    const QString plain = withoutSeparators(text);
    QString best;
    int bestDistance = 4;
    for (const QString& name : known) {
        const QString other = withoutSeparators(name);
        if (std::abs(other.size() - plain.size()) >= bestDistance)
            continue;
        const int distance = editDistance(plain, other);
        if (distance < bestDistance && accept(name, distance, other.size() != plain.size())) {
            best = name;
            bestDistance = distance;
        }
    }
    return best;
}

} // namespace

QString closestSpelling(const QString& text, const QStringList& known)
{
    const auto differ = [](const QString& a, const QString& b) { return !a.isEmpty() && !b.isEmpty() && a != b; };
    return nearestName(text, known, [&](const QString& name, int distance, bool lengthDiffers) {
        if (digitsOf(name) != digitsOf(text))
            return false;
        // Two substitutions turn north into south, and one turns a B200 into an H200.
        return distance == 0
               || (distance <= (lengthDiffers ? 2 : 1) && !differ(familyOf(name), familyOf(text))
                   && !differ(modelOf(name), modelOf(text)));
    });
}

QString closestTo(const QString& text, const QStringList& known)
{
    return nearestName(text, known, [](const QString&, int distance, bool) { return distance <= 2; });
}

} // namespace tw
