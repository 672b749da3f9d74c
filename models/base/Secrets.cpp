#include "models/base/Secrets.h"

#include "models/base/Regex.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// Keys and tokens by their prefixes: Google, Hugging Face, OpenAI, GitHub, AWS, Tencent and Slack. Then a JSON Web
/// Token, a bearer token, a PEM private key, and the `user:password` of an address.
const QRegularExpression& tokenPattern()
{
    static const QRegularExpression pattern(
        R"((?<![A-Za-z0-9])(?:AIza[\w-]{30,}|ya29\.[\w.-]{20,}|hf_[A-Za-z0-9]{30,}|sk-(?=[\w-]*\d)[\w-]{20,})"
        R"(|gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|A[KS]IA[A-Z0-9]{16}|AKID[A-Za-z0-9]{28,}|xox[abps]-[\w-]{10,})"
        R"(|eyJ[\w-]{10,}\.eyJ[\w.-]{10,}|(?<=Bearer )[\w.~+/=-]{16,})|-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*|(?<=://)[^/\s:@]+:[^/\s@$]{3,}(?=@))");
    return pattern;
}

} // namespace

bool isNamedSecret(const QString& name, const QString& value)
{
    // Tokenizers have tokens too, and a path or a Secret Manager name only points at a secret.
    // The value has six characters or more, and does not start like a path, variable, placeholder or option.
    return matchesWhole(
               R"((?i).*(secret|password|passwd|(db|sql|admin|user|smtp|redis)[_-]pass|token|(api|access|private|secret|storage|account|wandb)[_-]?key(_base)?))",
               name)
           && !matchesWhole(R"((?i).*(bos|eos|pad|unk|sep|cls|mask|placeholder|initializer)[_-]token)", name)
           && matchesWhole(R"([^\s/$<\[{-]\S{5,})", value)
           && !matchesWhole(R"((?i)(gs://|projects/|\./|your[_-]|fill_in_).*)", value);
}

QList<NamedValue> secretsIn(const QString& text)
{
    // `--name value`, `name=value`, `"name": "value"` or `name: value`. The last needs a digit, since prose has colons
    // too. The value is only looked ahead at, so that it can itself be the next name.
    static const QRegularExpression assignment(
        R"((?<![\w-])(?|(-[\w-]++) +|([\w-]++)(?:=|["']: *(?=["'])|: +(?=\S{0,99}\d)))["']?(?=([^\s"']{1,4000})))");
    QList<NamedValue> secrets;
    for (const auto& match : assignment.globalMatch(text)) {
        // In `gcloud secrets … --secret=NAME`, that is only the secret's name.
        const bool isLookUp = match.captured(1) == "--secret" && text.contains("secrets versions");
        if (!isLookUp && isNamedSecret(match.captured(1), match.captured(2)))
            secrets.append({match.captured(1), match.captured(2)});
    }
    for (const auto& match : tokenPattern().globalMatch(text))
        secrets.append({{}, match.captured()});
    return secrets;
}

QString maskSecrets(QString text)
{
    constexpr qsizetype maxMaskedApart = 100;
    QList<NamedValue> secrets = secretsIn(text);
    if (secrets.size() > maxMaskedApart) // Replacing each would take quadratic time.
        return text.left(text.indexOf(secrets.first().value)).replace(tokenPattern(), secretMask) + secretMask;
    std::stable_sort(secrets.begin(), secrets.end(),
                     [](const NamedValue& a, const NamedValue& b) { return a.value.size() > b.value.size(); });
    for (const NamedValue& secret : std::as_const(secrets))
        text.replace(secret.value, secretMask);
    return text;
}

} // namespace tw
