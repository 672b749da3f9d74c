#pragma once

#include <QDialog>

namespace tw {

class Document;
class Prompts;

class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(Document& document, Prompts& prompts, QWidget* parent);
};

} // namespace tw
