#pragma once

#include <QDialog>

namespace tw {

class Document;

/// Sets each of the job's blanks once, wherever it stands.
class FillInDialog : public QDialog {
    Q_OBJECT

public:
    FillInDialog(Document& document, QWidget* parent);
};

} // namespace tw
