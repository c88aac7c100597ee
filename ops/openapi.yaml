# To add a route, copy one of the entries under `paths`. tests/site/test_openapi.py then calls it
# and fuzzes it, with the request that tests/site/test_permissions.py lists for it.
openapi: 3.1.0
info:
  title: Fairhand
  version: "1"
  description: >-
    The HTTP API of a card room where every deal can be checked. Play itself is on a WebSocket,
    which docs/api.md describes. Answers may gain fields. In a request, a field that is null counts
    as left out, and a name from a fixed list may have any case. While the database is down, any
    route answers 503 with the code `unavailable`.
servers: [{url: /api/v1}]
security: [{token: []}, {cookie: []}]

paths:
  /guests:
    post:
      summary: Make a guest. A name in use gains a number.
      security: []
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}
      responses:
        "200":
          description: The guest, and a token that is shown only once.
          content:
            application/json:
              schema: {type: object, required: [token, name], properties: {token: {type: string}, name: {type: string}, user_id: {type: integer}}}
        4XX: &refused {$ref: "#/components/responses/Refusal"}

  /me:
    get:
      summary: Whom the token or cookie stands for.
      responses:
        "200":
          description: The user.
          content:
            application/json:
              schema:
                type: object
                required: [id, name, kind]
                properties: {id: {type: integer}, user_id: {type: integer}, name: {type: string}, kind: {$ref: "#/components/schemas/Kind"}}
        4XX: *refused

  /personal-links:
    post:
      summary: Make a link that signs another browser in, once.
      security: [{cookie: []}]
      responses:
        "200":
          description: The link, and how long it lasts.
          content:
            application/json:
              schema: {type: object, required: [path, minutes], properties: {path: {type: string}, minutes: {type: integer}}}
        4XX: *refused

  /rooms:
    post:
      summary: Open a private room. Bots take the last seats.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game, seats]
              properties:
                game: {$ref: "#/components/schemas/Game"}
                seats: {type: integer, minimum: 2, maximum: 10}
                rules: {$ref: "#/components/schemas/Rules"}
                bots: {$ref: "#/components/schemas/Bots"}
                casual: {type: boolean, default: false}
                clock: {type: boolean, default: false}
                request_id: {type: string, minLength: 1, maxLength: 200, description: "Sent again by the same user, it gives the same room."}
      responses: &room
        "200": {$ref: "#/components/responses/Room"}
        4XX: *refused

  /seek:
    post:
      summary: Hold a seat in a public room for two. Ask again to keep your place.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game]
              properties:
                game: {$ref: "#/components/schemas/Game"}
                several_tables: {type: boolean, description: "Whether you may be at other clocked tables too. True by default with a token, false with a cookie."}
      responses: *room

  /codes/{code}:
    get:
      summary: Find the open room with this code or invite code.
      security: []
      parameters: [{name: code, in: path, required: true, schema: {type: string}}]
      responses: *room

  /matches/{match_id}:
    parameters: &match [{$ref: "#/components/parameters/Match"}]
    get:
      summary: A match's status, verdict and places.
      security: []
      responses:
        "200": {description: The match., content: {application/json: {schema: {$ref: "#/components/schemas/Match"}}}}
        4XX: *refused

  /matches/{match_id}/record:
    parameters: *match
    get:
      summary: All that a replay needs, once the match has ended.
      security: []
      responses:
        "200": {description: The record., content: {application/json: {schema: {$ref: "#/components/schemas/Record"}}}}
        4XX: *refused

  /matches/{match_id}/phh:
    parameters: *match
    get:
      summary: A finished match of Hold'em, as poker hand histories.
      security: []
      responses:
        "200": {description: A .phhs file., content: {text/plain: {schema: {type: string}}}}
        4XX: *refused

  /matches/{match_id}/hands:
    parameters: *match
    get:
      summary: A watcher's last view of each scored hand.
      security: []
      parameters: [{name: from, in: query, schema: {type: integer, minimum: 1, default: 1}}]
      responses:
        "200":
          description: The hands.
          content:
            application/json:
              schema: {type: object, required: [hands], properties: {hands: {$ref: "#/components/schemas/Hands"}}}
        4XX: *refused

  /matches/{match_id}/hands/{number}:
    parameters: *match
    get:
      summary: Every position of one hand with all its cards, once the match has ended.
      security: []
      parameters:
        - {name: number, in: path, required: true, schema: {type: integer, minimum: 1}}
        - {$ref: "#/components/parameters/Seat"}
        - {$ref: "#/components/parameters/Move"}
      responses:
        "200": {description: The frames., content: {application/json: {schema: {$ref: "#/components/schemas/Frames"}}}}
        4XX: *refused

  /matches/{match_id}/rematch:
    parameters: *match
    post:
      summary: The rematch, which is the same room for everybody who asks.
      responses: *room

  /matches/{match_id}/invite:
    parameters: *match
    post:
      summary: Send a friend the invite code of your private room.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              anyOf: [{required: [user_id]}, {required: [name]}]
              properties: {user_id: {type: integer}, name: {type: string}}
      responses: &made
        "200": {$ref: "#/components/responses/Made"}
        4XX: *refused

  /matches/{match_id}/review:
    parameters: *match
    post:
      summary: Ask for a finished match's review, until it is ready. docs/lab.md explains the figures.
      security: []
      responses:
        "202":
          description: Not ready.
          content: {application/json: {schema: {type: object, required: [review], properties: {review: {type: "null"}}}}}
        "200":
          description: The review.
          content:
            application/json:
              schema:
                type: object
                required: [review]
                properties:
                  review:
                    type: object
                    required: [playouts, hands, seats]
                    properties:
                      playouts: {type: integer}
                      hands: {type: array, items: {type: object, required: [number, first_move, chances]}}
                      seats: {type: array, items: {type: object, required: [result, deal, cost, mistakes]}}
        4XX: *refused

  /replays:
    post:
      summary: Read a record or a PHH file of up to 2 MiB. Nothing is kept.
      security: []
      parameters:
        - {name: part, in: query, description: Which hand of a .phhs file., schema: {type: integer, minimum: 1, default: 1}}
        - {name: hand, in: query, description: Asks for this hand's frames., schema: {type: integer, minimum: 0}}
        - {$ref: "#/components/parameters/Seat"}
        - {$ref: "#/components/parameters/Move"}
        - {name: split, in: query, description: Cuts a file of several PHH hands into the text of each., schema: {type: boolean}}
        - {name: line, in: query, description: The line of its file at which this text starts., schema: {type: integer, minimum: 0}}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Record"}}
          text/plain: {schema: {type: string}}
      responses:
        "200":
          description: What the file holds, or with `hand` its frames.
          content:
            application/json:
              schema:
                oneOf:
                  - {$ref: "#/components/schemas/Frames"}
                  - type: object
                    required: [game, seats, hands, parts, error]
                    properties:
                      game: {$ref: "#/components/schemas/Game"}
                      seats: {type: array, items: {type: object, required: [name], properties: {name: {type: string}}}}
                      hands: {$ref: "#/components/schemas/Hands"}
                      parts: {type: integer}
                      error: {$ref: "#/components/schemas/Fault"}
                      notes: {type: array, items: {type: string}}
                  - type: object
                    required: [parts, texts]
                    properties:
                      parts: {type: integer}
                      texts: {type: array, items: {type: object, required: [text, line], properties: {text: {type: string}, line: {type: integer}}}}
        4XX: *refused

  /commitments:
    post:
      summary: Have the server commit to a deal, for one run within an hour.
      responses:
        "200":
          description: The hash of the master seed.
          content:
            application/json:
              schema: {type: object, required: [commitment], properties: {commitment: {$ref: "#/components/schemas/Digest"}}}
        4XX: *refused

  /runs:
    post:
      summary: Take a run to play on the device.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [game, bots, seed]
              properties:
                game: {$ref: "#/components/schemas/Game"}
                bots: {$ref: "#/components/schemas/Bots"}
                seed: {type: string, minLength: 1, maxLength: 64}
                rules: {$ref: "#/components/schemas/Rules"}
                commitment: {$ref: "#/components/schemas/Digest"}
      responses:
        "200":
          description: A record with no actions, and the token that hands it in.
          content:
            application/json:
              schema:
                type: object
                required: [id, user, token, expires, record]
                properties:
                  id: {type: string}
                  user: {type: integer}
                  token: {type: string}
                  expires: {type: integer, description: Unix time.}
                  record: {$ref: "#/components/schemas/Record"}
        4XX: *refused

  /runs/submit:
    post:
      summary: Hand a run in. Its verdict appears under /matches.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [token, actions, score]
              properties:
                token: {type: string}
                actions: {$ref: "#/components/schemas/Actions", maxItems: 150000}
                score: {type: integer}
                covered_from: {type: integer, minimum: 0, description: "For a run stopped in mid-hand: how many actions came before the house bot took over seat 0."}
      responses:
        "202":
          description: Stored, and waiting for a verdict.
          content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: string}}}}}
        4XX: *refused

  /leaderboard:
    get:
      summary: A game's ratings, or with `ruleset` its score boards.
      security: []
      parameters:
        - {name: game, in: query, required: true, schema: {$ref: "#/components/schemas/Game"}}
        - {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
        - {name: q, in: query, description: Part of a name., schema: {type: string}}
        - {name: hide_programs, in: query, schema: {type: boolean, default: false}}
        - {name: ruleset, in: query, schema: {type: string, examples: [standard]}}
        - {name: seats, in: query, schema: {type: integer, minimum: 2}}
        - {name: bots, in: query, description: Names with commas between., schema: {type: string}}
        - {name: ranking, in: query, schema: {enum: [best, form], default: best}}
        - {name: period, in: query, schema: {enum: [all, month, today], default: all}}
        - {name: hide_bots, in: query, schema: {type: boolean, default: true}}
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [rows, more]
                properties:
                  rows: {type: array, items: {$ref: "#/components/schemas/Row"}}
                  more: {type: boolean}
        4XX: *refused

  /friends:
    get:
      summary: Your friends, requests and blocks.
      responses:
        "200":
          description: By name.
          content:
            application/json:
              schema:
                type: object
                required: [friends, asking, asked, blocked]
                properties:
                  friends:
                    type: array
                    items: {type: object, required: [name, online], properties: {name: {type: string}, user_id: {type: integer}, online: {type: boolean}}}
                  asking: &texts {type: array, items: {type: string}}
                  asked: *texts
                  blocked: *texts
                  user_ids: {type: object, description: The id for each name in the four lists., additionalProperties: {type: integer}}
        4XX: *refused

  /ties:
    post:
      summary: Befriend or block somebody, or stop.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [do]
              anyOf: [{required: [user_id]}, {required: [name]}]
              properties: {user_id: {type: integer}, name: {type: string}, do: {enum: [befriend, unfriend, block, unblock]}}
      responses:
        "200":
          description: How you now stand.
          content:
            application/json:
              schema: {type: object, required: [relation], properties: {relation: {type: [string, "null"]}}}
        4XX: *refused

  /chat/{room}:
    parameters: &chat [{$ref: "#/components/parameters/ChatRoom"}]
    get:
      summary: The latest 40 messages, and the room's settings.
      parameters: [{name: before, in: query, description: A message's id., schema: {type: integer, minimum: 1}}]
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [messages, more, unread, muted, may_write, free_text, phrases, emoji]
                properties:
                  messages: {type: array, items: {$ref: "#/components/schemas/Message"}}
                  more: {type: boolean}
                  unread: {type: integer}
                  muted: {type: boolean}
                  may_write: {type: boolean}
                  among_strangers: {type: boolean}
                  own_free_text: {type: boolean}
                  free_text: {type: boolean}
                  phrases: *texts
                  emoji: *texts
        4XX: *refused

  /chat/{room}/messages:
    parameters: *chat
    post:
      summary: Say something.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: {type: string, minLength: 1, maxLength: 500}
                key: {type: string, pattern: "^[!-~]{1,64}$", description: A message with a key that you have already used in this room is not posted again.}
      responses: *made

  /chat/{room}/membership:
    parameters: *chat
    post:
      summary: Mark messages as read, mute the room, or agree to free text.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties: {read_up_to: {type: integer, minimum: 0}, muted: {type: boolean}, free_text: {type: boolean}}
      responses: &done
        "200": {$ref: "#/components/responses/Done"}
        4XX: *refused

  /messages/{message_id}/edit:
    parameters: &message [{$ref: "#/components/parameters/Message"}]
    post:
      summary: Change your own message.
      requestBody: {$ref: "#/components/requestBodies/Text"}
      responses: *done

  /messages/{message_id}/delete:
    parameters: *message
    post:
      summary: Delete your own message.
      responses: *done

  /messages/{message_id}/react:
    parameters: *message
    post:
      summary: Add a reaction, or take yours back.
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [emoji], properties: {emoji: {type: string}, "on": {type: boolean, description: Without it the reaction is toggled.}}}}}
      responses: *done

  /reports:
    post:
      summary: Report a message or a player to the moderators.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              anyOf: [{required: [message]}, {required: [user_id]}, {required: [name]}]
              properties: {text: {type: string}, message: {type: integer}, user_id: {type: integer}, name: {type: string}, match: {type: string}}
      responses: *made

  /openapi.yaml:
    get:
      summary: This description.
      security: []
      responses:
        "200": {description: OpenAPI 3.1., content: {application/yaml: {}}}
        4XX: *refused

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: sessionid, description: A POST also needs X-CSRFToken.}

  parameters:
    Match: {name: match_id, in: path, required: true, description: A room's id is its match's., schema: {type: string}}
    Message: {name: message_id, in: path, required: true, schema: {type: integer, minimum: 1}}
    ChatRoom: {name: room, in: path, required: true, description: "table:ID, watch:ID, dm:A:B (two user ids, the lower first) or @name", schema: {type: string}}
    Move: {name: move, in: query, description: Asks for only the page of frames that holds the position after this many moves of the match., schema: {type: integer, minimum: 0}}
    Seat: {name: seat, in: query, description: Whose view. A watcher's by default., schema: {type: integer, minimum: 0}}

  requestBodies:
    Text:
      required: true
      content:
        application/json:
          schema: {type: object, required: [text], properties: {text: {type: string, minLength: 1, maxLength: 500}}}

  responses:
    Refusal:
      description: A refusal. `code` is for programs and stays fixed, and `message` is for people.
      content:
        application/json:
          schema: {type: object, required: [code, message], properties: {code: {type: string}, message: {type: string}}}
    Done:
      description: Done.
      content: {application/json: {schema: {type: object}}}
    Made:
      description: The new message or report.
      content: {application/json: {schema: {type: object, required: [id], properties: {id: {type: integer}}}}}
    Room:
      description: The room. Its socket is /ws/rooms/ID.
      content:
        application/json:
          schema:
            type: object
            required: [id, code, invite, url]
            properties:
              id: {type: string}
              code: {type: [string, "null"]}
              invite: {type: [string, "null"]}
              url: {type: string}

  schemas:
    Game: {enum: [eights, last-card, holdem]}
    Kind: {enum: [guest, member, program, bot, demo, deleted]}
    Digest: {type: string, pattern: "^[0-9a-f]{64}$"}
    Bots: {type: array, items: {type: string}, examples: [[medium]]}
    Rules:
      description: Those that differ from the game's defaults. docs/rules.md and docs/holdem.md list them.
      type: object
      examples: [{target: 1}]
    Actions:
      type: array
      items: {type: array, minItems: 2, maxItems: 3, prefixItems: [{type: integer}, {type: string}, {type: object}]}
    Fault:
      type: [object, "null"]
      required: [code, action, message]
      properties:
        code: {enum: [malformed, illegal, commitment, score, version]}
        action: {type: [integer, "null"]}
        message: {type: string}
    Record:
      description: docs/records.md has the whole format.
      type: object
      required: [format, game, engine, seats, deal]
      properties:
        format: {const: 1}
        game: {$ref: "#/components/schemas/Game"}
        engine: {type: integer}
        rules: {$ref: "#/components/schemas/Rules"}
        seats:
          type: array
          items: {type: object, properties: {name: {type: string}, bot: {type: string}, seed_hash: {type: string}}}
        deal:
          type: object
          properties:
            commitment: {$ref: "#/components/schemas/Digest"}
            master: {$ref: "#/components/schemas/Digest"}
            seeds: *texts
            stack: *texts
            position: {type: object}
        actions: {$ref: "#/components/schemas/Actions"}
        events: {type: array, items: {type: array, prefixItems: [{type: integer}, {type: integer}, {type: string}]}}
        hands: {type: [integer, "null"]}
        scores: {type: [array, "null"], items: {type: integer}}
    Match:
      type: object
      required: [id, game, rules, status, ending, verdict, error, rated, voided, run, on_device, seats]
      properties:
        id: {type: string}
        game: {$ref: "#/components/schemas/Game"}
        rules: {$ref: "#/components/schemas/Rules"}
        status: {enum: [waiting, seeding, playing, between, finished]}
        ending: {enum: [target, stopped, resignation, abandoned, restored, never_dealt, no_show, null]}
        verdict: {enum: [pending, valid, invalid, null], description: Null for a room that closed undealt.}
        error: {$ref: "#/components/schemas/Fault"}
        rated: {type: boolean, description: Final once the verdict is.}
        voided: {type: boolean}
        run: {type: boolean}
        on_device: {type: boolean}
        seats:
          type: array
          items:
            type: object
            required: [seat, name, kind, kicked, bot, place, score, rating, rating_change]
            properties:
              seat: {type: integer}
              name: {type: string}
              kind: {$ref: "#/components/schemas/Kind"}
              user_id: {type: integer}
              kicked: {type: boolean}
              departure: {enum: [resigned, absent, abandoned, kicked, kicked_absent, forfeited, no_show, null], description: How the person left. Set when the match ends.}
              bot_moves: {type: integer, description: Moves that a bot made for the person. Set when the match ends.}
              note: {type: [string, "null"], description: "Why the place does not follow the score, or what a bot played."}
              bot: {type: [string, "null"]}
              place: {type: [integer, "null"]}
              score: {type: [integer, "null"]}
              rating: {type: [number, "null"]}
              rating_change: {type: [number, "null"]}
    View:
      description: As on the socket, with each game's own fields.
      type: object
      required: [hand, number, scores, history, result]
      properties:
        hand: *texts
        number: {type: integer}
        scores: {type: array}
        history: {type: array}
        result: {type: [object, "null"]}
    Hands:
      type: array
      items:
        $ref: "#/components/schemas/View"
        required: [first_move, last_move]
        properties:
          first_move: {type: integer}
          last_move: {type: integer}
          stand_ins: {type: array, items: {type: object, required: [move, step, seat, why]}}
    Frames:
      type: object
      required: [frames]
      properties:
        frames:
          type: array
          items:
            type: object
            required: [move, view, face_up]
            properties: {move: {type: integer}, view: {$ref: "#/components/schemas/View"}, face_up: {type: object}}
    Row:
      type: object
      required: [rank, name, kind, matches]
      oneOf:
        - {title: A rating, required: [rating, wins, provisional]}
        - {title: A score, required: [score, hands, id, on_device, ruleset, seats, bots]}
      properties:
        rank: {type: integer, description: "On the whole board, whatever a filter hides."}
        user_id: {type: integer}
        name: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
        matches: {type: integer}
        rating: {type: number}
        wins: {type: integer}
        provisional: {type: boolean}
        score: {type: number}
        hands: {type: integer}
        id: {type: string}
        on_device: {type: boolean}
        ruleset: {type: string}
        seats: {type: integer}
        bots: {type: string}
    Message:
      type: object
      required: [id, room, name, own, text, link, at, edited, removed, reactions, own_reactions]
      properties:
        id: {type: integer}
        room: {type: string}
        user_id: {type: integer}
        name: {type: string}
        own: {type: boolean}
        text: {type: string}
        link: {type: [string, "null"]}
        at: {type: string, format: date-time}
        edited: {type: boolean}
        removed: {enum: [hidden, deleted, null]}
        reactions: {type: object, additionalProperties: {type: integer}}
        own_reactions: *texts
