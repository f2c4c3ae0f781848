// The words that are not a task's subject, folded. An underscore joins the words of a phrase.

/** What is to be done with a subject. Each is listed by words or stems, which may take an ending. */
export const ACTIONS = {
  add: `add implement create build write introduce enable allow show set_up setup turn_on
    hinzufug hinzu fug fuge einbau erstell aktivier anad agreg crea habilit ajout activar activer adicion aggiung
    добав созда реализ реализова включ напис напиш ekle olustur
    追加 実装 作成 対応 添加 新增 加上 实现 支持 启用 추가 구현 만들 지원`,
  remove: `remove removal delete drop disable hide revert undo rid kill rip clean cleanup turn_off
    entfern losch loesch deaktivier elimin borr quita quitar desactiv supprim enlev retir rimuov
    удал убер убра отключ sil kaldir
    削除 消し 消す 無効 删除 删掉 移除 去掉 禁用 삭제 제거 없애`,
  fix: `fix bug broken repair resolve solve dont_work doesnt_work not_working
    beheb reparier korrigier fehler corrig correg corregg arregl solucion repar erreur bogue
    исправ почин ошибк ошибок баг duzelt hata
    修正 直し 直す バグ 不具合 修复 修 问题 错误 수정 고쳐 고치 오류 버그`,
  change: `update upgrade bump change improve optimize optimise migrate move switch replace swap speed_up
    ander aender aktualisier verbesser actualiz cambi mejor amelior modifi aggiorn atualiz
    обнов измен поменя улучш ускор guncelle degistir iyilestir
    更新 変更 改善 升级 优化 修改 변경 개선 업데이트`,
  increase: 'increase raise extend erhoh erhoeh aument augment увелич artir 増や 增加 提高 늘리 늘려',
  decrease:
    'decrease reduce lower shrink verringer reduzier reduc redui diminu уменьш azalt 減ら 减少 降低 줄이 줄여',
  test: 'test prueba тест テスト 测试 테스트',
  document: `doc docs document dokumentation dokumentier документац ドキュメント 文档 문서`,
} as const;

/** These ask about a subject, or use it, and leave it as it is. They take no ending. */
export const INQUIRIES = `how what whats where wheres which who explain describe summarize review run
  wie wo welche erklar erklare como donde cual explica muestra comment_fonctionne comment_marche quel quelle explique
  как где что_такое объясни покажи запусти nasil nerede nedir
  説明 どこ どうやって 怎么 什么 哪里 解释 어떻게 어디 설명해줘 뭐야`;

/** These say that the work is not wanted, or is behind us. */
export const REFUSALS = `dont do_not never skip ignore forget postpone already finished instead_of
  nicht schon bereits no_toques no_hagas ne_touche deja не_трогаи не_надо не_нужно не_делаи уже dokunma
  ないで 不要 别 已经 하지_마 하지마 말고 이미`;

/** These begin another clause. */
export const CONJUNCTIONS = 'and then but because so und dann aber pero luego et puis mais и потом но ve ama';

export const FILLERS = `a an the this that these those it its i im id we our us you your my me they them their there
  theres thats heres ill ive weve youre
  is are was were be been being has have had do does can could would should shall will may must gonna
  to of in on at for from with by as into onto about up out over via per when if while after before or
  not no too very really just also still again now next first today finally ok okay hey hi yes please pls plz thanks
  let lets go ahead get got give put make take look see try think want wanna like need needs needed keep keeps
  start begin continue finish work working tackle handle pick time task ticket issue problem feature thing stuff
  some any all more much way new why use support teh dont_forget what_about how_about
  show_up shows_up showing_up figure_out sort_out would_be nice great quick quickly asap maybe
  der die das den dem des ein eine einen einem einer bei beim im am zu zum zur fur fuer von vom mit als auf aus
  ist sind ich wir du uns mir es bitte mal jetzt noch kannst lass mach machen brauchen soll muss
  el la los las un una de del al en con por para que se lo hay favor porfa puedes vamos necesito quiero ahora haz
  le les une au aux sur dans par pour avec tu je nous il peux faut stp svp fais o os um uma da dos di della
  в на по с со для из к у о от при не это там я мы нам надо нужно нужен нужна даваи пожалуиста сделаи можешь
  bir bu icin ile lutfen misin musun lazim yap hadi simdi
  的 了 吧 吗 把 给 请 帮 我 们 你 在 是 一下 来 做 该 要 太 这 个 お願 機能 功能 件
  좀 주세요 해줘 해주세요 부탁해 기능 때`;
