#pragma once

#include <QDialog>

namespace tw {

class Document;
class Prompts;

/// Writes the job as a folder to give to a teammate.
class ShareDialog : public QDialog {
    Q_OBJECT

public:
    ShareDialog(Document& document, Prompts& prompts, QWidget* parent);
};

} // namespace tw
