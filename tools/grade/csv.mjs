// Writes CSV in which no student's text can become a spreadsheet's formula.

/** @param {(string | number | null)[]} cells */
export const csvLine = (cells) => `${cells.map(csvCell).join(',')}\r\n`;

/** @param {string | number | null} cell */
function csvCell(cell) {
  if (typeof cell !== 'string') return String(cell ?? '');
  // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one, whatever the quotes say.
  const text = cell.replace(/\p{Cc}+/gu, ' ').replace(/(^|;)(?=[\s"]*[-=+@＝＋－＠])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}
