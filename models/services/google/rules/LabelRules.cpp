#include "models/services/google/rules/GoogleRules.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

bool isLabelText(const QString& text, qint64 longest)
{
    return matchesWhole(R"([\p{Ll}\p{Lo}\p{N}_-]*)", text) && text.toUcs4().size() <= longest;
}

QString asLabelText(const QString& text, qint64 longest)
{
    static const QRegularExpression others(R"([^\p{Ll}\p{Lo}\p{N}_-]+)");
    const QList<uint> kept = text.trimmed().toLower().replace(others, "-").toUcs4().mid(0, longest);
    return QString::fromUcs4(reinterpret_cast<const char32_t*>(kept.constData()), kept.size());
}

bool startsWithLetter(const QString& text)
{
    return matchesWhole(R"((?s)[\p{Ll}\p{Lo}].*)", text);
}

void checkLabelKeys(RuleContext& c)
{
    const qint64 longest = c.catalog.limit("label-length");
    QSet<QString> seen;
    for (int i = 0; i < c.job.run.labels.size(); ++i) {
        const QString& key = c.job.run.labels[i].name;
        const Field field(FieldId::Labels, std::nullopt, i);
        if (key.isEmpty())
            continue;
        if (!isLabelText(key, longest) || !startsWithLetter(key)) {
            const QString meant = asLabelText(startsWithLetter(asLabelText(key, longest)) ? key : "x" + key, longest);
            c.report(field,
                     tr("The label key “%1” must be up to %2 lower-case letters, digits, - or _, with a letter first.")
                         .arg(excerpt(key), QString::number(longest)))
                .evenIfPlaceholder()
                .fix(tr("Use %1").arg(excerpt(meant)), [i, meant](Job& job) { job.run.labels[i].name = meant; })
                .fixByRemoving(tr("Remove the label"));
        } else if (seen.contains(key)) {
            c.report(field, tr("There are two labels called “%1”.").arg(excerpt(key)))
                .evenIfPlaceholder()
                .fixByRemoving(tr("Remove the second"));
        }
        seen.insert(key);
    }
}

void checkLabelValues(RuleContext& c)
{
    const qint64 longest = c.catalog.limit("label-length");
    for (int i = 0; i < c.job.run.labels.size(); ++i) {
        const NamedValue& label = c.job.run.labels[i];
        if (label.name.isEmpty() || isLabelText(label.value, longest))
            continue;
        const QString meant = asLabelText(label.value, longest);
        c.report({FieldId::Labels, std::nullopt, i},
                 tr("The value of the label “%1” must be up to %2 lower-case letters, digits, - or _.")
                     .arg(excerpt(label.name), QString::number(longest)))
            .fixTo(excerpt(label.value) == label.value ? tr("Use %1").arg(meant) : tr("Make it valid"), meant);
    }
}

void checkLabelCount(RuleContext& c)
{
    const Constant& most = c.catalog.constant("label-count");
    if (double(c.job.run.labels.size()) > most.number)
        c.report(FieldId::Labels, tr("A job takes at most %1 labels, not %2.")
                                      .arg(formatNumber(most.number), QString::number(c.job.run.labels.size())))
            .unsureIf(!most.sourced);
}

} // namespace

Rules labelRules()
{
    return onlyFor(
        googleServices,
        {
            {"label-key", Severity::Error, tr("Label keys are valid and differ from one another."),
             tr("Labels sort jobs in lists and in bills. gcloud and the service both refuse other characters; "
                "lower-case "
                "letters of any script are fine."),
             checkLabelKeys},
            {"label-value", Severity::Error, tr("Label values are valid."),
             tr("A value may be empty or start with a digit, but has no capitals, spaces or dots."), checkLabelValues},
            {"label-count", Severity::Error, tr("There are not too many labels."),
             tr("Google Cloud limits the labels on any one resource."), checkLabelCount},
        });
}

} // namespace tw
