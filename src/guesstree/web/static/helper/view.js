// The helper: a game on any number of boards, and advice for its position.
import { createDesk } from "../board/desk.js";
import { Question, hasHistory, settingOf } from "../common/api.js";
import { today } from "../common/days.js";
import { said } from "../common/notes.js";
import { button, el, fill, icon, unseen } from "../shared/dom.js";
import { allOf, colourName } from "../shared/tiles.js";
import { amend, choose, edit, open } from "../store/place.js";
import { firstGap, openAfter, played, recoloured, requestRows, settled } from "../store/rows.js";
import { adviceFor } from "./advice.js";
import { boardCards } from "./cards.js";
import { createHistory } from "./history.js";
import { awaitingColours, lacksColours, leadFor, named, refused, thinking } from "./lead.js";
import { openerOf, setOpener } from "./opener.js";
import { isAwaitingColours, standingsOf } from "./standings.js";

// Quicker changes ask for one hint. Several boards wait longer, as theirs cost more.
const [TAPS_APART, SEVERAL_TAPS_APART] = [60, 250]; // milliseconds

export function createHelper(catalogue) {
  const hints = new Question("hint", draw);
  const { parts, board, ...desk } = createDesk("helper", catalogue, {
    fields: { opener: (text) => setOpener(text.trim(), facts, parts.openerRefusal) },
    onChange: setRows,
  });
  const { element, lead, cards, advice } = parts;
  const showHistory = createHistory(parts, hints.again);
  const trusted = new Set(); // the boards whose obscure words the player stands by
  let game, facts;

  /** A game is of the day on which its first row was played. */
  function setRows(fields) {
    edit({ date: game.date || today(), tapped: true, ...fields });
  }

  function setColours(rows) {
    setRows({ rows, colouring: false });
    board.focus();
  }

  const position = () => ({
    ...settingOf(game, facts, game.date || today()),
    rows: requestRows(game.rows),
  });

  const actions = () => ({
    position: position(),
    showDetails: () => advice.scrollIntoView({ block: "start" }),
    select: (place, number) => board.select(place, number),
    offer: (word) => board.offer(word),
    play: (word, colours) => board.add(word, colours),
    confirm: () => setColours(settled(game.rows)),
    correct: (number, slip) =>
      setColours(recoloured(game.rows, slip.row - 1, number, slip.colours)),
    playLiterally: () => choose("commutative", false),
    review() {
      amend({ rows: settled(game.rows), graded: true });
      open("review", game);
    },
  });

  function usualHelp() {
    const { rows, boards } = game;
    if (!rows.length) return "Type a guess, or play the one below.";
    if (!openAfter(rows, boards).length) return "";
    const won = recoloured(rows, rows.length - 1, 0, allOf("G", rows.at(-1).guess));
    return [
      ["Tap for ", colourName("Y"), ", again for ", colourName("G"), ". "],
      boards > 1
        ? [icon("tick"), unseen("A board's last button"), " if solved."]
        : button("link", { onclick: () => setColours(won) }, "It won"),
      el("span.with-keys", {}, "Or press ↓, and type the colours as B, Y and G."),
    ];
  }

  /** The way to stand by an obscure word, or what the hint has against the last guess. */
  function objection({ rows, notes }, standings) {
    const doubted = standings.find((each) => each.doubted && !each.awaited);
    const trust = () => {
      trusted.add(`${game.id} ${doubted.board}`);
      draw();
    };
    const standBy = button("link", { onclick: trust }, "The tiles are right");
    if (doubted) return [`They fit ${named(doubted.candidates.slice(0, 1))}.`, standBy];
    const objects = ({ code, fields }) =>
      code === "unlisted-guess" ? fields.guess === rows.at(-1)[0] : fields.row === rows.length;
    const note = notes.find(objects);
    return note && el("span.trouble", {}, said(note));
  }

  /** Without a `gist` the old advice stays, out of use, until the new has come. */
  function settle(gist, details, boards) {
    for (const part of [lead, advice, cards]) {
      part.ariaBusy = gist ? null : "true";
      for (const child of part.children) child.inert = !gist;
    }
    if (!gist) return;
    fill(lead, gist);
    fill(advice, details);
    fill(cards, boards);
  }

  function draw() {
    const [{ reply: hint, error }, gap] = [hints, firstGap(game.rows)];
    const isTrusted = (number) => trusted.has(`${game.id} ${number}`);
    const standings = hint ? standingsOf(hint, game, isTrusted) : [];
    const help = (hint && objection(hint, standings)) || usualHelp();
    board.show(game, facts, { standings, help });
    if (gap) return settle(lacksColours(gap, game.boards, actions()));
    if (!hint) return settle(error && refused(error, hints.again));
    const [rows, acts] = [played(game.rows), actions()];
    const boards = game.boards > 1 && rows.length > 0 && boardCards(standings, rows, acts);
    if (isAwaitingColours(hint, game, standings))
      return settle(awaitingColours(hint, standings, acts), null, boards);
    settle(leadFor(hint, standings, acts), adviceFor(hint, standings, acts), boards);
  }

  function ask() {
    const taste = { common: game.common, start: game.rows.length ? null : openerOf(game.name) };
    const wait = game.boards > 1 && game.colouring ? SEVERAL_TAPS_APART : TAPS_APART;
    hints.ask(firstGap(game.rows) ? null : { ...position(), ...taste }, { wait });
  }

  function show(place) {
    const another = place.game.name !== game?.name || place.game.boards !== game.boards;
    ({ game, facts } = place);
    if (another) settle(thinking());
    desk.show(place, { date: game.date || today(), opener: openerOf(game.name) });
    showHistory(hasHistory(game, facts) && game.history);
    ask();
  }
  return { element, show };
}
