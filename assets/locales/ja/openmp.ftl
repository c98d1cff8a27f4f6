## Findings

barrier-not-reached = デッドロック：スレッド{ $waiting }はバリアで待っていますが、スレッド{ $absent }はすでに{ $line }行目の並列領域の終わりに達しています
    .help = チームのすべてのスレッドが、各 `barrier` と、バリアで終わる各 `for`、`sections`、`single` に到達しなければなりません。`if` や `section` の中、またはスレッドによって回数が違うループの中にないか確認してください。
openmp-lock-not-held = このスレッドは、保持していないロックを解放しています
    .help = ロックを解放できるのは、それを取得したスレッドだけで、1回限りです。
unknown-openmp-variable = フラグでは `{ $name }` を設定できません
    .help = 設定できるのは { $known } です。スレッド数には専用の設定があります。
unfit-openmp-value = `{ $value }` は `{ $name }` の値として使えません
    .help = `{ $name }={ $example }` のように書いてください。

## The view of threads

view-threads = スレッド
team-none = 並列領域は記録されていません。OpenMPプログラムを検査モードで実行してください。
team-rank = ランク
team-shown = 表示する内容
team-open = ランクをスレッドごとに展開する
team-opened = ランク{ $rank }のスレッド
team-thread = スレッド{ $thread }
team-loop = { $line }行目：{ $directive }
team-loop-again = { $name }（{ $run }回目）
team-size = { $unit ->
        [sections] セクション数
       *[iterations] 反復数
    }：{ $count }、スレッド数：{ $threads }
team-total = 合計
team-took = スレッド{ $thread }が { $list } を担当しました。
team-took-all = スレッド{ $thread }の担当は合計{ $count }個：{ $list }
team-numbering = { $unit ->
        [sections] セクションの番号は、ソースの順に0から数えたものです。
       *[iterations] 番号は反復を0から数えたものです。ループ変数の値と一致するのは、変数が0から始まり1ずつ増える場合だけです。
    }
team-loop-cut = 個別に記録したのは最初の{ $count }個だけです。合計はループ全体のものです。
team-lanes = スレッドの時間経過
team-works = 実行中
team-waits = 他のスレッドを待機中
team-in-mpi = MPIの中
team-crowd = 短いものが多数
team-stretch = スレッド{ $thread }は{ $line }行目の `{ $name }` で{ $time }を費やしました。
team-sums = スレッド{ $thread }は並列領域で{ $working }実行し、{ $waiting }待機しました。
team-simulated = これらの時間はシミュレーションによるものです。各スレッドが1コアを専有します。
team-in-turns = スレッドは1つのコアで交代に実行されたため、バーには他のスレッドの実行時間も含まれます。シミュレートされたクラスタでは、各スレッドが1コアを専有します。
team-lanes-cut = { $time }以降のスレッドの動作は記録されていません。
