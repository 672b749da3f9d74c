#include "models/code/IgnoreRules.h"

#include "models/code/FileKinds.h"
#include "models/formats/TextFile.h"

#include <QDir>
#include <QRegularExpression>

#include <git2.h>
#include <git2/sys/repository.h>

namespace tw {
namespace {

void startLibgit2()
{
    static const bool started = [] {
        git_libgit2_init();
        for (const git_config_level_t level : {GIT_CONFIG_LEVEL_SYSTEM, GIT_CONFIG_LEVEL_XDG, GIT_CONFIG_LEVEL_GLOBAL})
            git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
        return true;
    }();
    Q_UNUSED(started)
}

std::shared_ptr<git_repository> repositoryInMemory()
{
    startLibgit2();
    git_repository* repository = nullptr;
    git_config* config = nullptr;
    if (git_repository_new(&repository) != 0 || git_config_new(&config) != 0)
        throw Failure{QString::fromUtf8(git_error_last()->message)};
    git_repository_set_config(repository, config);
    git_config_free(config);
    return {repository, git_repository_free};
}

/// Rewrites a line of the ignore file in `prefix` so that it means the same from the top.
/// libgit2 reads nested files itself, but then drops a "!" line that overrides a file further up.
QString patternFromTop(QString line, const QString& prefix)
{
    static const QRegularExpression trailingSpaces(R"((?<!\\) +$)");
    static const QRegularExpression special(R"(([*?[\\]))");
    line.remove(trailingSpaces);
    const bool isNegated = line.startsWith(u'!');
    const QString pattern = line.mid(isNegated ? 1 : 0);
    if (line.startsWith(u'#') || pattern.isEmpty() || pattern == "/")
        return {};
    const bool isAnchored = pattern.chopped(1).contains(u'/');
    if (prefix.isEmpty() && !isAnchored && !isNegated)
        return line;
    const QString folder = QString(prefix).replace(special, R"(\\1)");
    const QString rest = isAnchored ? pattern.mid(pattern.startsWith(u'/') ? 1 : 0) : "**/" + pattern;
    return (isNegated ? "!/" : "/") + folder + rest;
}

QString repositoryTopOf(const QString& folder)
{
    for (QDir dir(folder);;) {
        if (dir.exists(".git"))
            return dir.path();
        if (!dir.cdUp())
            return {};
    }
}

} // namespace

void IgnoreRules::Patterns::add(const QString& text, const QString& prefix)
{
    if (text.isEmpty())
        return;
    if (!m_repository)
        m_repository = repositoryInMemory();
    QStringList patterns;
    for (const QString& line : text.split(u'\n'))
        patterns.append(patternFromTop(line, prefix));
    if (git_ignore_add_rule(m_repository.get(), qUtf8Printable(patterns.join(u'\n'))) != 0)
        throw Failure{QString::fromUtf8(git_error_last()->message)};
}

bool IgnoreRules::Patterns::matches(const QString& path, bool isFolder) const
{
    int ignored = 0;
    if (m_repository
        && git_ignore_path_is_ignored(&ignored, m_repository.get(), qUtf8Printable(isFolder ? path + u'/' : path)) != 0)
        throw Failure{QString::fromUtf8(git_error_last()->message)};
    return ignored != 0;
}

IgnoreRules::IgnoreRules(const QString& root) : m_root(root), m_gcloudText(readText(root + "/.gcloudignore"))
{
    if (const QString top = repositoryTopOf(root); !top.isEmpty())
        readRepository(top);
    m_gcloud.add(m_gcloudText, {});
    m_all.add(m_gcloudText, m_prefix);
}

void IgnoreRules::readRepository(const QString& top)
{
    for (const QString& name : m_root.mid(top.size()).split(u'/', Qt::SkipEmptyParts)) {
        m_all.add(readText(top + u'/' + m_prefix + ".gitignore"), m_prefix);
        // A project in an ignored folder is no part of that repository.
        if (m_all.matches(m_prefix + name, true)) {
            m_all = {};
            m_prefix.clear();
            return;
        }
        m_prefix += name + u'/';
    }

    startLibgit2();
    git_repository* repository = nullptr;
    git_index* index = nullptr;
    if (git_repository_open(&repository, qUtf8Printable(top)) == 0 && git_repository_index(&index, repository) == 0) {
        for (size_t i = 0; i < git_index_entrycount(index); ++i) {
            const QString path = QString::fromUtf8(git_index_get_byindex(index, i)->path);
            if (!path.startsWith(m_prefix))
                continue;
            for (QString part = path.mid(m_prefix.size()); !part.isEmpty(); part = part.section(u'/', 0, -2))
                m_tracked.insert(part);
        }
    }
    git_index_free(index);
    git_repository_free(repository);
}

void IgnoreRules::readFolder(const QString& prefix)
{
    const QString text = readText(m_root + u'/' + prefix + ".gitignore");
    m_all.add(text, m_prefix + prefix);
    // Added again so that it has the last word, and its "!data/" brings back what git ignores.
    if (!text.isEmpty())
        m_all.add(m_gcloudText, m_prefix);
}

bool IgnoreRules::ignores(const QString& path, bool isFolder, bool isInIgnoredFolder) const
{
    if (!isFolder && m_tracked.contains(path))
        return m_gcloud.matches(path, false);
    return isInIgnoredFolder || m_all.matches(m_prefix + path, isFolder);
}

bool IgnoreRules::tracksFilesIn(const QString& folder) const
{
    return m_tracked.contains(folder) && !m_gcloud.matches(folder, true);
}

} // namespace tw
