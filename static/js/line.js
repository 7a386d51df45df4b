// A WebSocket that notices when it has died silently, and always reconnects.
//
// htmx's WebSocket extension does neither: it gives up after most close codes, among them the one
// with which Daphne ends a day-old socket.
//
// Every few seconds the server says how many frames it has sent (realtime/frame_counts.py). So a
// quiet page sends nothing, and still finds out if it has lost a frame or its line is dead.

const TICK_MS = 250;
// Longer than the server ever waits between two counts.
const PING_AFTER_MS = 7000;
const ANSWER_WITHIN_MS = 1000;
// A slow network must still get through, so a socket is replaced only after a much longer wait.
const GIVE_UP_AFTER_MS = 6000;
const RETRY_MS = 1000;
const LONGEST_WAIT_MS = 6000;
const SUSPENDED = 4003;
const OVER_LIMIT = 4008;
const OVER_LIMIT_WAIT_MS = 15000;
const STANDING_PATH = "/accounts/standing/";

/** Milliseconds until the next retry. It grows with `tries`, and is random so that clients do not retry together. */
export const backOff = (tries) => Math.min(RETRY_MS * 1.5 ** tries, LONGEST_WAIT_MS) * (0.3 + Math.random());

export class Line {
  #tries = 0;
  #socket = null;
  #heardAt = 0;
  #askedAt = null;
  #retryAt = 0;
  #isUp = true;
  #timer;
  /** The time until which to send the server nothing, after it closed this socket for being over a limit. */
  quietUntil = 0;
  /** Whether the server has said that it cannot reach its database. */
  isStalled = false;

  /**
   * @param {string} path
   * @param {object} hooks `ping()` returns the ping message, and `query()` the URL's query string. `onFrame(html)` gets
   *   each frame, and `onState(isUp)` each change of state. `onStall()` is called when `isStalled` changes.
   */
  constructor(path, { ping = () => ({ ping: 0 }), query = () => "", onFrame, onState = () => {}, onStall = () => {} }) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    Object.assign(this, { ping, query, onFrame, onState, onStall });
    this.#connect();
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    addEventListener("online", () => this.#wake());
    // Check rather than trust this event: a browser on a VPN, or on the server's machine, can
    // wrongly report being offline.
    addEventListener("offline", () => this.#wake());
    addEventListener("pagehide", () => this.#socket?.close());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  get isUp() {
    return this.#isUp && this.#socket?.readyState === WebSocket.OPEN;
  }

  send(message) {
    this.#askedAt ??= Date.now();
    this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#drop();
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`${this.url}?counted&${this.query()}`));
    let frames = 0;
    // The server sends the first frame, so a new connection awaits an answer just as a ping does.
    this.#askedAt = Date.now();
    socket.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      const [, count, stalled] = data.match(/^(\d+)( stalled)?$/) ?? [];
      if (count) {
        this.#reportStall(Boolean(stalled));
        if (Number(count) !== frames) this.#replace();
        return;
      }
      frames += 1;
      this.#askedAt = null;
      this.#tries = 0;
      this.#report(true);
      this.onFrame(data);
    };
    socket.onclose = ({ code }) => {
      this.#drop();
      if (code === SUSPENDED) location.assign(STANDING_PATH);
      if (code === OVER_LIMIT) this.quietUntil = this.#retryAt += OVER_LIMIT_WAIT_MS;
    };
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.isStalled = false;
    this.#retryAt = Date.now() + backOff(this.#tries++);
    this.#report(false);
  }

  /** Connect again at once. A new socket is sent the whole page. */
  #replace() {
    this.#drop();
    this.#connect();
  }

  #wake() {
    this.#heardAt = this.#retryAt = 0;
    if (this.#timer) this.#tick();
  }

  #tick() {
    const now = Date.now();
    if (!this.#socket) {
      if (now >= this.#retryAt) this.#connect();
    } else if (this.#askedAt === null) {
      const isOpen = this.#socket.readyState === WebSocket.OPEN;
      if (isOpen && now - this.#heardAt >= PING_AFTER_MS) this.send(this.ping());
    } else if (now - this.#askedAt > GIVE_UP_AFTER_MS) {
      this.#drop();
    } else if (now - this.#askedAt > ANSWER_WITHIN_MS) {
      this.#report(false);
    }
  }

  #reportStall(isStalled) {
    if (isStalled === this.isStalled) return;
    this.isStalled = isStalled;
    this.onStall();
  }

  #report(isUp) {
    if (isUp === this.#isUp) return;
    this.#isUp = isUp;
    this.onState(isUp);
  }
}
