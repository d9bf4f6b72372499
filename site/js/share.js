// A table as a link and a QR code. It is loaded only to share a table, or to open one.
(() => {
  const tag = bmref.element;
  const LONGEST_TEXT = 1_000_000;
  const LONGEST_QR = 2953; // what the largest QR code holds

  const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  async function pack(text) {
    const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  async function inflate(packed) {
    const bytes = bytesOf(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      text += piece.value;
      if (text.length > LONGEST_TEXT) return null;
    }
    return text;
  }

  // The text after #game=, or after the #table= of the first links. Null if it cannot be read.
  async function unpack(name, packed) {
    try {
      return name === "table" ? new TextDecoder().decode(bytesOf(decodeURIComponent(packed))) : await inflate(packed);
    } catch {
      return null;
    }
  }

  async function qrCode(url) {
    if (url.length > LONGEST_QR) return tag("p", {}, "This link is too long for a QR code.");
    await bmref.load("js/vendor/qrcode");
    const code = window.qrcode(0, "L");
    code.addData(url);
    code.make();
    return tag("img", { src: code.createDataURL(4, 16), alt: "The link as a QR code", id: "qr" });
  }

  // The table goes after the #, so that the players' names never reach the host.
  async function fill(box, text) {
    const url = `${location.href.split(/[?#]/)[0]}#game=${await pack(text)}`;
    const link = tag("input", { type: "text", readonly: "", value: url, id: "link" });
    const said = tag("p", { role: "status" });
    const copy = tag("button", { type: "button" }, "Copy");
    const send = navigator.share && tag("button", { type: "button" }, "Send");
    copy.addEventListener("click", async () => {
      link.select();
      try {
        await navigator.clipboard.writeText(url);
        said.textContent = "Copied.";
      } catch {
        said.textContent = "This browser will not copy it. The link is selected: copy it yourself.";
      }
    });
    // Closing the phone's own share sheet is no error.
    send?.addEventListener("click", () => navigator.share({ title: "Our Boss Monster table", url }).catch(() => {}));
    box.append(
      tag("div", { class: "fields" }, tag("label", {}, "Link", link)),
      tag("div", { class: "buttons" }, copy, send),
      said,
    );
    box.prepend(await qrCode(url));
  }

  bmref.share = { unpack, fill };
})();
