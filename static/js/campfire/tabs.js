/** The link between tabs of one browser. */

export class Tabs {
  /**
   * @param {string} room
   * @param {(frame: Uint8Array) => void} onFrame
   */
  constructor(room, onFrame) {
    this.channel = new BroadcastChannel(`fairhand campfire ${room}`);
    this.channel.onmessage = ({ data }) => data instanceof Uint8Array && onFrame(data);
  }

  /** @param {Uint8Array} frame */
  send(frame) {
    this.channel.postMessage(frame);
    return [frame.byteLength];
  }

  close() {
    this.channel.close();
  }
}
