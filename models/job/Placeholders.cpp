#include "models/job/Placeholders.h"

#include <QRegularExpression>

namespace tw {

QString placeholderIn(const QString& text, FieldId field)
{
    static const QString anywhere = R"(\b(?:YOUR|FILL_IN)_[A-Z_]+|(?<=gs://)\$\{?\w+\}?)";
    static const QString bareWord =
        R"((?<![\w -])(?:[A-Z]+_)*(?:PROJECT|BUCKET|REGION|LOCATION|IMAGE|REPO|REPOSITORY|REGISTRY|NETWORK)"
        R"(|NAME|URI|PATH|DIR|ADDRESS|ACCOUNT|TYPE|COUNT|MODULE|VERSION)(?:_ID|_NUMBER)?(?![\w ]))";
    static const QRegularExpression inSetting(
        anywhere + u'|' + bareWord + R"(|\$\{[^}]+\}|\$\([^)]+\)|\$[A-Za-z_]\w*|<[A-Za-z][\w -]*>|\[[A-Z][A-Z\d_ -]*\])"
        + R"(|\{\{? ?[A-Za-z_]\w* ?\}\}?|__[A-Z][A-Z_]*__|%[A-Z_]{3,}%)");
    // Arguments and variables may rightly hold `$RANK` for the container's shell, or `<image>` for a tokenizer.
    static const QString topic = "(?:PROJECT|BUCKET|REGION|YOUR|PATH|DIR)";
    static const QRegularExpression inFreeText(anywhere + R"(|<(?i:[\w -]{0,30})" + topic + R"([\w -]{0,30})>)"
                                               + R"(|\[[A-Z_]{0,30})" + topic + R"([A-Z_]{0,30}\])");

    const bool isFreeText = field == FieldId::Args || field == FieldId::Command || field == FieldId::Env;
    return (isFreeText ? inFreeText : inSetting).match(text).captured();
}

} // namespace tw
