#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace tw {

class Document;

/// Above every step, what an opened job most likely needs first: its blanks filled in, or a move off a retired service.
class NextActionBar : public QFrame {
    Q_OBJECT

public:
    explicit NextActionBar(Document& document);

private:
    void refresh();

    Document& m_document;
    QLabel* m_text;
    QPushButton* m_fillIn;
    QPushButton* m_move;
};

} // namespace tw
