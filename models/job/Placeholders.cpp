#include "models/job/Placeholders.h"

#include "models/base/Text.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// More would make each look at a field slow.
constexpr qsizetype maxBlanks = 200;

bool isFreeText(FieldId field)
{
    return field == FieldId::Args || field == FieldId::Command || field == FieldId::Env
           || field == FieldId::Dependencies;
}

const QRegularExpression& placeholderPattern(FieldId field)
{
    // YOUR_NAME, FILL_IN_NAME, or the bucket in gs://my/path.
    static const QString named = R"(\b(?:YOUR|FILL_IN)_[A-Z_\d]*[A-Z\d]|(?<=gs://)my(?=/))";
    // A word in capitals that ends in a usual noun and stands alone, such as PROJECT_ID or MY_BUCKET.
    static const QString bareWord =
        R"((?<![\w -])(?:[A-Z]+_){0,6}(?:PROJECT|BUCKET|REGION|LOCATION|IMAGE|REPO|REPOSITORY|REGISTRY|NETWORK)"
        R"(|NAME|URI|PATH|DIR|ADDRESS|ACCOUNT|TYPE|COUNT|MODULE|VERSION)(?:_ID|_NUMBER)?(?![\w ]))";
    // Also ${X}, $(x), $X, <x>, [X], {x}, {{x}}, __X__ and %X%.
    static const QRegularExpression inSetting(
        named + u'|' + bareWord
        + R"(|\$\{\{[^}]{1,200}\}\}|\$\{[^}]{1,200}\}|\$\([^)]{1,200}\)|\$[A-Za-z_]\w*|<[A-Za-z][\w -]{0,60}>|\[[A-Za-z][\w -]{0,60}\])"
        + R"(|\{\{? ?[A-Za-z_][^{}:]{0,200}\}\}?|__[A-Z][A-Z_]{0,60}__|%[A-Z_]{3,60}%)");
    // Arguments and variables may rightly hold `<image>` for a tokenizer, or `{epoch}` for a file's name.
    static const QString topic = "(?:PROJECT|BUCKET|REGION|YOUR|PATH|DIR)";
    // So there, <…> and […] count only with one of these topics, and {…} only as a bucket. Group 1 is the name in $X or
    // ${X}.
    static const QRegularExpression inFreeText(named + R"(|<(?i:[\w -]{0,30})" + topic
                                               + R"([\w -]{0,30})>|\[[A-Z_]{0,30})" + topic
                                               + R"([A-Z_]{0,30}\]|(?<=gs://)(?:\{\w+\}|)" + bareWord
                                               + R"()|(?<!\\)\$(?|\{([A-Z]\w*)(?::?[-=?][^}]{0,200})?\}|([A-Z]\w+)))");
    return isFreeText(field) ? inFreeText : inSetting;
}

} // namespace

bool isSetByService(const QString& variable)
{
    return matchesWhole("(AIP|CLOUD_ML|NCCL|CUDA|NVIDIA|TPU)_.*|(LOCAL_|NODE_)?RANK|WORLD_SIZE|MASTER_(ADDR|PORT)"
                        "|TF_CONFIG|CLUSTER_SPEC"
                        "|HOME|HOSTNAME|PWD|USER|(LD_LIBRARY_|PYTHON)?PATH|GPU_NUM(_PER_NODE)?|NODE_LIST|INDEX",
                        variable);
}

QString placeholderIn(const QString& text, FieldId field)
{
    return placeholderPattern(field).match(text).captured();
}

const Placeholders::ContainerShell& Placeholders::shellFor(const Field& field) const
{
    // `NAME=`, `for NAME` or `read NAME` in a shell command.
    static const QRegularExpression assignment(R"((?<![\w$-])([A-Z]\w*)=|\b(?:for|read) ([A-Z]\w*))");
    const Pool* pool = field.role ? m_job.pool(*field.role) : nullptr;
    const Code& code = pool ? m_job.codeOf(*pool) : m_job.code;
    if (!m_shells.contains(&code)) {
        ContainerShell& shell = m_shells[&code];
        const QStringList words = code.command + code.args;
        // A shell's -c, perhaps with -e, -l or -x.
        shell.runs = std::any_of(words.begin(), words.end(),
                                 [](const QString& word) { return matchesWhole("-[elx]*c[elx]*", word); });
        for (const NamedValue& variable : code.env)
            shell.variables.insert(variable.name);
        if (shell.runs) {
            for (const auto& match : assignment.globalMatch(words.join(u' ')))
                shell.variables.insert(match.captured(1) + match.captured(2));
        }
    }
    return m_shells[&code];
}

QStringList Placeholders::at(const Field& field) const
{
    const QString text = textOf(m_job, field);
    QMap<qsizetype, QString> found;
    for (const QString& blank : m_job.wizard.blanks.mid(0, maxBlanks)) {
        const qsizetype start = blank.isEmpty() ? -1 : text.indexOf(blank);
        if (start >= 0 && blank.size() > found.value(start).size())
            found.insert(start, blank);
    }
    for (const auto& match : placeholderPattern(field.id).globalMatch(text)) {
        if (const QString variable = match.captured(1); !variable.isEmpty()) {
            // The image may set a variable too, so in a shell only a bucket that nothing names is in doubt.
            const ContainerShell& shell = shellFor(field);
            const bool isBucket = QStringView(text).first(match.capturedStart()).endsWith(u"gs://");
            if (isSetByService(variable) || shell.variables.contains(variable) || (shell.runs && !isBucket))
                continue;
        }
        if (match.capturedLength() > found.value(match.capturedStart()).size())
            found.insert(match.capturedStart(), match.captured());
        if (found.size() > maxBlanks)
            break;
    }
    QStringList placeholders;
    qsizetype end = 0;
    for (const auto& [start, placeholder] : found.asKeyValueRange()) {
        if (start >= end) {
            placeholders.append(placeholder);
            end = start + placeholder.size();
        }
    }
    return placeholders;
}

} // namespace tw
