#include "models/job/Secrets.h"

#include "models/job/Text.h"

#include <QRegularExpression>

namespace tw {
namespace {

const QRegularExpression& tokenPattern()
{
    static const QRegularExpression pattern(
        R"((?<![A-Za-z0-9])(?:AIza[\w-]{30,}|ya29\.[\w.-]{20,}|hf_[A-Za-z0-9]{30,}|sk-(?=[\w-]*\d)[\w-]{20,})"
        R"(|gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|A[KS]IA[A-Z0-9]{16}|AKID[A-Za-z0-9]{28,}|xox[abps]-[\w-]{10,})"
        R"(|eyJ[\w-]{10,}\.eyJ[\w.-]{10,})|-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*|(?<=://)[^/\s:@]+:[^/\s@$]{3,}(?=@))");
    return pattern;
}

} // namespace

bool isNamedSecret(const QString& name, const QString& value)
{
    // Tokenizers have tokens too, and a path or a Secret Manager name only points at a secret.
    return matchesWhole(R"((?i).*(secret|password|passwd|token|(api|access|private|secret|wandb)[_-]?key))", name)
           && !matchesWhole(R"((?i).*(bos|eos|pad|unk|sep|cls|mask|placeholder|initializer)[_-]token)", name)
           && matchesWhole(R"([^\s/$<\[{-]\S{5,})", value)
           && !matchesWhole(R"((?i)(gs://|projects/|\./|your[_-]).*)", value);
}

QString maskSecrets(QString text)
{
    static const QRegularExpression assignment(R"((?<![\w-])(?|(-[\w-]+) +|([\w-]+)=)["']?(?=([^\s"']+)))");

    const QString original = text;
    for (const auto& match : assignment.globalMatch(original)) {
        if (isNamedSecret(match.captured(1), match.captured(2)))
            text.replace(match.captured(2), secretMask);
    }
    return text.replace(tokenPattern(), secretMask);
}

} // namespace tw
