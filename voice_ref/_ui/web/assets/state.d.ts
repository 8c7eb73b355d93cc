// Written by scripts/page_types.py from state.py and requests.py. Do not edit.

declare namespace Game {
  interface Curtain {
    scene: "closed" | "knocking" | "starting" | "turnedAway";
    number: string;
  }
  interface Side {
    colour: string;
    players: Array<string>;
    title: string;
    robot: boolean;
  }
  interface Clock {
    left: number;
    allowed: number;
  }
  interface Reply {
    label: string;
    face: string;
    team: string;
    enabled: boolean;
    chosen: boolean;
  }
  interface Receipt {
    number: number;
    taken: boolean;
    remark: string;
    confidential: boolean;
  }
  interface Knock {
    number: string;
    asTeacher: boolean;
  }
  interface Track {
    colours: Array<string>;
    spaces: Record<string, number>;
  }
  interface Levels {
    level: number;
    hearts: number;
    hints: number;
    limits: Array<[number, number | null]>;
  }
  interface Billing {
    name: string;
    colour: string;
    note: string;
    tone: "bad" | "good" | "near" | "plain";
  }
  interface Spotlight {
    kind: "challenge" | "close" | "duel" | "nobody" | "reveal" | "right" | "spelling" | "steal" | "tie";
    heading: string;
    word: string;
    detail: string;
    cast: Array<Billing>;
  }
  interface Placing {
    rank: number;
    name: string;
    colour: string;
    score: string;
  }
  interface Award {
    name: string;
    colour: string;
    words: string;
  }
  interface Podium {
    heading: string;
    won: boolean;
    places: Array<Placing>;
    awards: Array<Award>;
  }
  interface Overheard {
    speakers: Array<string>;
    text: string;
  }
  interface Saying {
    speakers: Array<string>;
    start: number;
    end: number;
  }
  interface Way {
    name: string;
    title: string;
    about: string;
    chosen: boolean;
  }
  interface GameOnOffer {
    name: string;
    title: string;
    hasPawns: boolean;
    chosen: boolean;
  }
  interface Setting {
    option: string;
    name: string;
    labels: Array<string>;
    place: number;
  }
  interface Lobby {
    ways: Array<Way>;
    games: Array<GameOnOffer>;
    settings: Array<Setting>;
    saved: Array<[number, string]>;
    deck: string;
    objection: string;
  }
  interface Team {
    title: string;
    pupils: Array<string>;
  }
  interface Lesson {
    number: number;
    title: string;
    date: string;
  }
  interface Cell {
    mark: string;
    written: string;
  }
  interface Score {
    right: number;
    asked: number;
  }
  interface PupilRecord {
    pupil: string;
    cells: Array<Cell>;
    scores: Array<Score | null>;
  }
  interface Gradebook {
    lessons: Array<Lesson>;
    opened: number;
    words: Array<string>;
    records: Array<PupilRecord>;
    spreadsheet: string;
    missed: number;
  }
  interface School {
    teams: Array<Team>;
    weeks: Array<string>;
    gradebook: Gradebook | null;
  }
  interface Table {
    title: string;
    sides: Array<Side>;
    supervised: boolean;
    seated: Array<string>;
    listening: Array<string>;
    prompt: number;
    clue: string;
    clock: Clock | null;
    replies: Array<Reply>;
    objectors: Array<string>;
    receipt: Receipt;
    menu: Array<[string, string]>;
    underWay: boolean;
    notice: string;
    knocking: Array<Knock>;
    scene: "board" | "ladder" | "lobby" | "paused" | "podium" | "question" | "scores" | "spotlight";
    paused: boolean;
    banner: string;
    status: string;
    caption: string;
    question: string;
    track: Track | null;
    die: number | null;
    scores: Record<string, number>;
    roles: Record<string, string>;
    tokens: Array<string>;
    levels: Levels | null;
    spotlight: Spotlight | null;
    mayMoveOn: boolean;
    podium: Podium | null;
    slot: "clue" | "finish" | "nothing";
    readers: Array<string>;
    answering: Array<string>;
    out: Array<string>;
    awaited: Array<string>;
    waitingFor: string;
    entry: string;
    entryIsSecret: boolean;
    heard: Array<Overheard>;
    finish: Array<Saying>;
    playhead: number | null;
    microphone: number | null;
    lobby: Lobby;
    code: string | null;
    phones: boolean;
    needsAReader: boolean;
    school: School | null;
    dictation: string;
  }
  interface Instruction {
    heading: string;
    detail: string;
    tone: "bad" | "good" | "near" | "plain";
  }
  interface Card {
    objects: Array<string>;
    built: Array<string>;
    picked: string | null;
    mayPick: boolean;
  }
  interface Phone {
    title: string;
    sides: Array<Side>;
    supervised: boolean;
    seated: Array<string>;
    listening: Array<string>;
    prompt: number;
    clue: string;
    clock: Clock | null;
    replies: Array<Reply>;
    objectors: Array<string>;
    receipt: Receipt;
    menu: Array<[string, string]>;
    underWay: boolean;
    notice: string;
    knocking: Array<Knock>;
    scene: "door" | "guess" | "listen" | "lobby" | "out" | "over" | "paused" | "pick" | "read" | "reply" | "result" | "wait" | "write";
    instruction: Instruction;
    me: string | null;
    standing: string;
    aside: string;
    action: [string, string] | null;
    entry: "letters" | "none" | "text";
    draft: string;
    card: Card | null;
    cardWithheld: boolean;
    toRead: [string, string] | null;
    toPractise: Array<string>;
    teamToPractise: Array<string>;
    seatLost: boolean;
    noRoom: string;
    securePort: number | null;
    running: boolean;
  }
  interface Private {
    remark: [number, string] | null;
    secret: string | null;
  }
  interface HelloRequest {
    do: "hello";
    role: "phone" | "table" | "teacher";
    secret?: string;
    token?: string;
  }
  interface SeenRequest {
    do: "seen";
  }
  interface SitRequest {
    do: "sit";
    player: string;
  }
  interface TypeRequest {
    do: "type";
    text: string;
    prompt: number;
  }
  interface TapRequest {
    do: "tap";
    text: string;
    prompt: number;
  }
  interface PickRequest {
    do: "pick";
    choice: string;
    prompt: number;
  }
  interface ReplayRequest {
    do: "replay";
  }
  interface AdmitRequest {
    do: "admit";
    number: string;
    welcome: boolean;
  }
  interface InviteRequest {
    do: "invite";
  }
  interface ClassroomRequest {
    do: "classroom";
    action: "absent" | "dismiss" | "place" | "present" | "remove" | "results" | "retest" | "retitle" | "seat" | "week";
    subject?: string;
    title?: string;
  }
  interface NextRequest {
    do: "next";
  }
  interface JoinRequest {
    do: "join";
    name: string;
  }
  interface LeaveRequest {
    do: "leave";
    player?: string;
  }
  interface OrderRequest {
    do: "order";
    command: string;
    prompt: number;
    player?: string;
    value?: string;
  }
  interface ChooseRequest {
    do: "choose";
    option: string;
    place: number;
  }
  interface ResumeRequest {
    do: "resume";
    number: number;
  }
  interface BoxRequest {
    do: "box";
  }
  interface WayRequest {
    do: "way";
    name?: string;
  }
  interface Edit {
    row: number;
    column: number;
    text: string;
  }
  interface Choices {
    kind: "class" | "deck" | "words" | null;
    roles: Array<"alternatives" | "answer" | "clue" | "ignored" | "name" | "preferred" | "section" | "surname" | "team" | "word">;
    sections: Array<string>;
    dropped: Array<number>;
    restored: Array<number>;
    edits: Array<Edit>;
  }
  interface ListQuery {
    choices: Choices;
    page: number;
    onlyNoted: boolean;
  }
  interface Reading {
    label: string;
    roles: Array<"alternatives" | "answer" | "clue" | "ignored" | "name" | "preferred" | "section" | "surname" | "team" | "word">;
  }
  interface Doubt {
    question: string;
    readings: Array<Reading>;
  }
  interface ShownRow {
    index: number;
    number: number;
    cells: Array<string>;
    state: "elsewhere" | "faulty" | "left out" | "played" | "title";
    note: string;
  }
  interface ListPage {
    name: string;
    title: string;
    kind: "class" | "deck" | "words";
    roles: Array<"alternatives" | "answer" | "clue" | "ignored" | "name" | "preferred" | "section" | "surname" | "team" | "word">;
    rolesOnOffer: Array<"alternatives" | "answer" | "clue" | "ignored" | "name" | "preferred" | "section" | "surname" | "team" | "word">;
    headings: Array<string>;
    order: Array<number>;
    sections: Array<string>;
    summary: string;
    doubt: Doubt | null;
    refusal: string;
    notes: Array<string>;
    noted: number;
    page: number;
    pages: number;
    rows: Array<ShownRow>;
  }
  type State = (Curtain | Table | Phone) & Private;
  type Request = HelloRequest | SeenRequest | SitRequest | TypeRequest | TapRequest | PickRequest | ReplayRequest | AdmitRequest | InviteRequest | ClassroomRequest | NextRequest | JoinRequest | LeaveRequest | OrderRequest | ChooseRequest | ResumeRequest | BoxRequest | WayRequest;
}
