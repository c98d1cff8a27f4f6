## Where a program runs

machine-own = Cet ordinateur
machine-simulated = Cluster simulé
machine-hint = Où le programme s’exécute, et avec combien de threads
machine-own-idea = Les temps sont réels, et les rangs se partagent les cœurs de cet ordinateur.
machine-simulated-idea = Le programme s’exécute vraiment, mais son horloge est simulée : chaque rang a un cœur, et un message prend latence + octets / débit.
machine-named = Machine
machine-named-default = Cluster typique
machine-named-ethernet = PC sur Ethernet
machine-named-supercomputer = Supercalculateur
machine-named-classroom = Chiffres ronds
machine-named-custom = Vos propres valeurs
figure-coresPerNode = Cœurs par nœud
figure-latencyUs = Latence, µs
figure-bandwidthGBs = Débit, Go/s
figure-localLatencyUs = Latence dans un nœud, µs
figure-localBandwidthGBs = Débit dans un nœud, Go/s
threads = Threads par rang
bad-cores = « { figure-coresPerNode } » doit être un entier entre { $least } et { $most }, et non `{ $text }`.
bad-figure = { $figure ->
    [latencyUs] « { figure-latencyUs } »
    [bandwidthGBs] « { figure-bandwidthGBs } »
    [localLatencyUs] « { figure-localLatencyUs } »
   *[localBandwidthGBs] « { figure-localBandwidthGBs } »
} doit être un nombre entre { $least } et { $most }, et non `{ $text }`.
bad-threads = Le nombre de threads doit être entre 1 et { $most }, et non `{ $text }`.
bad-cluster = `{ $text }`, dans l’adresse, n’est pas une machine. Écrivez un nom parmi `{ $names }`, ou des valeurs possibles en JSON.
too-many-for-this-computer = Cet ordinateur exécute au plus { $most } rangs. Choisissez-en moins pour quitter le cluster simulé.
link-bad-machine = Ce lien demande un cluster ou un nombre de threads impossible.
status-simulated = Terminé en { $time } (simulé)
axis-simulated = Temps simulé
output-simulated = Les temps sont simulés
fact-simulated = temps simulé
fact-cluster = cluster simulé ({ $cores } par nœud, { $latency }, { $bandwidth })
timeline-from-simulated = { $time }, simulé
unit-rate = { $size }/s

## Studies

study = Passage à l’échelle
study-strong = Échelle forte
study-weak = Échelle faible
study-ping-pong = Ping-pong
study-collective = Algorithmes
study-strong-idea = Chronomètre votre programme en mode Rapide, avec le même problème sur toujours plus de rangs. Les threads et les tailles sont des listes facultatives, avec une courbe par valeur.
study-weak-idea = Chronomètre votre programme sur un problème qui grandit avec les rangs. Donnez la taille pour un cœur, sauf si votre programme agrandit lui-même son problème.
study-ping-pong-idea = Exécute un programme du labo, où deux rangs se renvoient un message.
study-collective-idea = Exécute un programme du labo, qui chronomètre une collective avec chacun de ses algorithmes.
study-start = Mesurer
study-progress = { $done } mesures sur { $count }
study-cores = Cœurs : rangs × threads
study-sizes = Tailles du problème
study-size-per-core = Taille sur un cœur
study-bytes = Octets
study-message-size = Taille du message
study-call = Collective
study-against = En fonction de
study-channel = Passer la taille par
channel-arguments = les arguments
channel-stdin = l’entrée
channel-flags = une option de compilation
study-pattern = sous cette forme
study-growth = Le travail croît comme
study-log = Axes log
study-keep = Garder pour comparer
study-keep-hint = Gardez ces courbes, changez le programme ou la machine, et mesurez à nouveau pour voir les deux
study-drop = Retirer les autres
study-csv = Enregistrer les mesures en tableau
study-between-nodes = entre deux nœuds
study-within-node = dans un nœud
study-bad-number = `{ $text }` n’est pas un entier entre 1 et { $most }.
study-too-many-numbers = Une liste peut avoir au plus { $most } nombres.
study-too-many-curves = Les tailles et les threads peuvent donner ensemble au plus { $most } courbes.
study-one-list = Seule la grandeur en abscisse peut avoir plusieurs valeurs.
study-no-runs = Il n’y a rien à exécuter. Un nombre de cœurs doit être un multiple d’un nombre de threads.
study-needs-cluster = Cet ordinateur exécute au plus { $most } rangs. Au-delà, choisissez « Cluster simulé » dans la barre du haut.
study-no-placeholder = Il faut `{ $placeholder }` à la place de la taille dans `{ $text }`.
study-too-short = C’était trop court pour l’horloge.
measure-time = Temps
measure-speed-up = Accélération
measure-efficiency = Efficacité
measure-bandwidth = Débit
measure-simulated = { $measure } (simulation)
series-size = n = { $size }
series-size-per-core = n = { $size } sur un cœur
series-threads = { $count ->
    [one] 1 thread par rang
   *[other] { $count } threads par rang
}
series-serial = { $name } ({ $share } séquentiel)
legend-simulated = simulé
legend-timed = mesuré
legend-amdahl = loi d’Amdahl, ajustée
explain-strong = L’accélération est le temps sur un cœur divisé par le temps sur plusieurs, et l’efficacité est l’accélération par cœur.
explain-weak = Chaque cœur a le même travail : idéalement, le temps ne change pas. L’efficacité est le temps sur un cœur divisé par le temps sur plusieurs.
explain-base = Le plus petit nombre de cœurs mesuré ({ $base }) est supposé efficace à 100 %.
explain-amdahl = La loi d’Amdahl s’ajuste au mieux si { $share } du travail est séquentiel, ce qui limiterait l’accélération à { $most }.
explain-amdahl-none = Ces temps ne montrent aucune partie séquentielle.
explain-decline = Au-delà de { $count } cœurs, le temps remonte. La loi d’Amdahl ne peut pas le décrire, et l’ajustement ignore ces exécutions.
explain-own-cores = Au-delà des cœurs de cet ordinateur ({ $cores }), n’attendez aucun gain. Sur le cluster simulé, chaque rang a un cœur.
explain-size-unused = La taille semble sans effet. Vérifiez que le programme la lit, et ne la redéfinit pas.
explain-failed = Ces exécutions ont échoué et ne sont pas tracées ({ $runs }).
explain-ping-pong = Le temps est la moitié d’un aller-retour. Un message court prend environ la latence, et un long environ sa taille divisée par le débit.
explain-collective = Le temps d’un appel jusqu’à la fin du dernier rang, pour une quantité de { $size }.
explain-collective-by-size = Le temps d’un appel sur { $ranks } rangs, jusqu’à la fin du dernier.

## Where the time went

spent = Où le temps est passé
spent-needs-cluster = Une exécution sur le cluster simulé montre aussi le temps de chaque ligne et le chemin critique, dans les deux modes.
spent-ranks-title = Temps par rang
spent-lines-title = Temps par ligne
spent-peak = { $time } sur le rang { $rank }
spent-elsewhere = Ailleurs
fact-mean = moyenne de tous les rangs
fact-between-nodes = { $size } entre nœuds
legend-transferring = transfert
legend-idle = attente d’un autre rang
legend-node = un nœud (rangs : { $count })
legend-critical = chemin critique
describe-spent = { $what } : calcul { $computing }, transfert { $transferring }, attente { $waiting }
explain-spent = Ensemble, les rangs passent { $computing } % de leur temps à calculer, { $transferring } % à transférer et { $waiting } % à attendre.
explain-busiest = Le rang { $rank } calcule le plus longtemps : { $most }, pour une moyenne de { $mean }.
explain-thin-rows = Une ligne fine est la moyenne de plusieurs rangs. Sélectionnez-la pour les voir.
explain-spent-lines = Le calcul compte pour la ligne de sa boucle, ou sinon pour l’appel qui le suit. Sélectionnez un rang ci-dessus pour voir ses lignes.
critical-title = Chemin critique
explain-critical = Cette chaîne a décidé de la fin de l’exécution : seul ce qui s’y trouve mérite d’être accéléré. Elle passe { $travel } dans des messages et { $own } sur des rangs, dont la plus grande part, { $most }, revient à : { $ranks }.
explain-critical-cut = Le chemin était trop long pour être gardé, et ceci n’en est que le début.
explain-traffic-groups = Une case additionne { $count } émetteurs et { $count } destinataires. Sélectionnez une ligne et zoomez pour voir chaque rang.

## Many ranks

look-at = Voir le rang
overview-call = APPEL
overview-values = Le premier élément sur les { $count } rangs : plus intense s’il est plus grand
overview-times = Le temps dans l’appel sur les { $count } rangs : plus intense s’il est plus long
legend-thin = autres rangs : plus intense si davantage sont dans un appel
explain-goes-out-of-view = Aucun rang affiché n’a d’élément enregistré venant de `{ $name }`.
explain-only-in-view = Seuls les rangs affichés sont comptés.
explain-op-many = `{ $op }` combine les valeurs de : { $ranks }.
explain-chosen-from = Le résultat est la valeur de : { $ranks }.
explain-round-many = Messages au tour { $number } : { $count }. Ceux du rang { $rank } sont en couleur, et une ligne fine regroupe plusieurs rangs.
output-other-ranks = Voir d’autres rangs ({ $count }, de { $first } à { $last })
