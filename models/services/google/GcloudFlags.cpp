#include "models/services/google/GcloudFlags.h"

#include "models/base/Text.h"
#include "models/formats/Yaml.h"

namespace tw {
namespace {

} // namespace

QString gcloudList(const QStringList& items)
{
    const QString all = items.join(QString());
    // gcloud drops one empty item at the end, so such a list gets a spare delimiter.
    const auto joined = [&items](const QString& delimiter) {
        return items.join(delimiter) + (items.last().isEmpty() ? delimiter : QString());
    };
    if (!all.contains(u',') && !all.startsWith(u'^'))
        return joined(",");
    QString delimiter = "|";
    for (int n = 0; all.contains(delimiter) || joined(delimiter).split(delimiter).first(items.size()) != items; ++n)
        delimiter = QString("|%1;").arg(n);
    return u'^' + delimiter + u'^' + joined(delimiter);
}

GcloudFlags::GcloudFlags(const QString& command, const Request& request) : m_lines{command}
{
    if (!request.project.isEmpty())
        add("project", request.project);
    add("region", request.region);
}

void GcloudFlags::add(const QString& flag, const QString& value)
{
    m_lines.append(shellFlag(flag, value));
}

void GcloudFlags::takeText(const QString& flag, Tree& tree, const QString& path)
{
    if (tree.at(path).isScalar())
        add(flag, tree.remove(path).text());
}

void GcloudFlags::takeList(const QString& flag, Tree& tree, const QString& path)
{
    if (tree.at(path).size() > 0)
        add(flag, gcloudList(tree.remove(path).strings()));
}

void GcloudFlags::takeLabels(Tree& tree)
{
    const Tree labels = tree.remove("labels");
    QStringList pairs;
    for (qsizetype i = 0; i < labels.size(); ++i)
        pairs.append(labels.keys()[i] + u'=' + labels.items()[i].text());
    if (!pairs.isEmpty())
        add("labels", gcloudList(pairs));
}

void GcloudFlags::takeSwitch(const QString& flag, Tree& tree, const QString& path)
{
    if (!tree.at(path).isTrue())
        return;
    tree.remove(path);
    addWord("--" + flag);
}

ShellScript GcloudFlags::withConfigFile(const Tree& config) const
{
    const QString file = scratchFolder + "/config.yaml";
    return {.commands = {{{"cat > " + file}, writeYaml(config)}, {m_lines + QStringList{"--config=" + file}}},
            .usesScratch = true};
}

QStringList dropServerFields(Tree& job, const QStringList& keys)
{
    QStringList dropped;
    for (const QString& key : keys + QStringList{"createTime", "startTime", "endTime", "state"}) {
        if (job.has(key))
            dropped.append(key);
        job.take(key);
    }
    return dropped;
}

} // namespace tw
