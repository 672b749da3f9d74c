#include "models/code/HydraConfig.h"

#include "models/formats/TextFile.h"
#include "models/formats/Yaml.h"

#include <QDir>

namespace tw {
namespace {

class HydraReader {
public:
    HydraReader(const QString& root, QString folder) : m_root(root), m_folder(std::move(folder)) {}

    ScriptOptions read(const QString& name)
    {
        m_options.isComplete = true;
        readConfig({}, name);
        return m_options;
    }

private:
    /// `group` is the folder within the configs, and empty for the top one.
    void readConfig(const QString& group, QString name)
    {
        constexpr int maxFiles = 100;
        if (!name.endsWith(".yaml") && !name.endsWith(".yml"))
            name += ".yaml";
        const QString file = QDir::cleanPath(m_folder + u'/' + group + u'/' + name);
        const bool isThere =
            !file.startsWith("../") && QFileInfo(m_root.filePath(file)).isFile() && ++m_filesRead <= maxFiles;
        const QString text = isThere ? readText(m_root.filePath(file)) : QString();
        const Result<ParsedText> parsed = readYaml(text);
        const bool isGlobal = text.contains("@package _global_");
        if (!isThere || !parsed || (text.contains("@package") && !isGlobal)) {
            m_options.isComplete = false;
            return;
        }

        Tree tree = parsed->tree;
        const Tree defaults = tree.take("defaults");
        if (group.isEmpty() || isGlobal)
            tree.take("hydra");
        QList<std::pair<QString, QString>> included;
        for (const Tree& item : defaults.items()) {
            if (item.isScalar() && item.text() != "_self_")
                included.append({group, item.text()});
            else if (item.isMap() && item.size() == 1)
                readGroup(group, item, file, included);
        }
        addKeys(isGlobal ? QString() : QString(group).replace(u'/', u'.'), tree, file);
        for (const auto& [folder, config] : std::as_const(included))
            readConfig(folder, config);
    }

    void readGroup(const QString& parent, const Tree& item, const QString& file,
                   QList<std::pair<QString, QString>>& included)
    {
        const QString key = item.keys().first().section(u' ', -1); // After "optional" or "override".
        const Tree& choice = item.items().front();
        const QString group =
            key.startsWith(u'/') || parent.isEmpty() ? key.mid(key.startsWith(u'/') ? 1 : 0) : parent + u'/' + key;
        if (matchesWhole("(.*/)?hydra(/.*)?", group))
            return;
        if (group.contains(u'@') || choice.isList() || choice.text().contains("${")) {
            m_options.isComplete = false;
            return;
        }

        ScriptOption option{
            .name = group, .style = ScriptOption::Style::Override, .type = "str", .place = {file, item.line}};
        const QDir folder(m_root.filePath(m_folder + u'/' + group));
        for (const QFileInfo& config : folder.entryInfoList({"*.yaml"}, QDir::Files, QDir::Name))
            option.choices.append(config.completeBaseName());
        option.isRequired = choice.text() == "???";
        if (choice.isScalar() && !option.isRequired) {
            option.defaultValue = Tree::string(choice.text());
            if (!item.keys().first().startsWith("optional ") || option.choices.contains(choice.text()))
                included.append({group, choice.text()});
        }
        m_options.list.append(option);
    }

    void addKeys(const QString& path, const Tree& node, const QString& file)
    {
        if (node.isMap()) {
            for (qsizetype i = 0; i < node.size(); ++i)
                addKeys(path.isEmpty() ? node.keys()[i] : path + u'.' + node.keys()[i], node.items()[i], file);
        }
        if (path.isEmpty() || (node.isMap() && node.size() > 0))
            return;

        ScriptOption option{
            .name = path, .style = ScriptOption::Style::Override, .isStrict = false, .place = {file, node.line}};
        option.isRequired = node.text() == "???";
        if (!option.isRequired) {
            option.defaultValue = node;
            option.defaultPattern = node.text();
        }
        // Unlike YAML 1.1, Hydra reads 1e-3 as a number.
        if (!node.quoted && matchesWhole(R"(-?\d+(\.\d*)?([eE][+-]?\d+)?)", node.text())) {
            option.type = matchesWhole(R"(-?\d+)", node.text()) ? "int" : "float";
            option.defaultValue = Tree::scalar(Tree::Kind::Number, node.text());
        } else if (node.kind() == Tree::Kind::Bool) {
            option.type = "bool";
        } else if (node.kind() == Tree::Kind::String && !option.isRequired && !node.text().contains("${")) {
            option.type = "str";
        }
        m_options.list.append(option);
    }

    QDir m_root;
    QString m_folder;
    ScriptOptions m_options;
    int m_filesRead = 0;
};

} // namespace

ScriptOptions readHydraConfig(const QString& root, const QString& script, const Term& call)
{
    const Term folder = call.argument("config_path", 0);
    const Term name = call.argument("config_name", 1);
    if (!name.is(Term::Kind::Text))
        return {};
    if (folder.is(Term::Kind::Text) || !(call.has("config_path") || !call.positional().isEmpty()))
        return HydraReader(root, "./" + script.section(u'/', 0, -2) + u'/' + folder.text).read(name.text);

    // A computed path nearly always leads to one of these.
    for (const QString usual : {"configs", "conf", "config"}) {
        if (QFileInfo::exists(root + u'/' + usual + u'/' + name.text.section(".yaml", 0, 0) + ".yaml")) {
            ScriptOptions guessed = HydraReader(root, usual).read(name.text);
            guessed.isComplete = false;
            return guessed;
        }
    }
    return {};
}

} // namespace tw
