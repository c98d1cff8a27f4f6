# French: a model-written translation.

too-many-ranks = L’exécution demande { $ranks } rangs, et la limite du labo est de { $limit }
    .help = utilisez moins de rangs ici, ou téléchargez le projet avec « Lancer sur un cluster ».
time-limit = Le programme a été arrêté à la limite de { $seconds } s
    .help = cherchez une boucle infinie. S’il lui faut seulement plus de temps, utilisez le mode Rapide ou une entrée plus petite.
output-limit = Le programme a été arrêté car il a affiché plus de { $mebibytes } Mio
    .help = cherchez une boucle infinie, ou affichez moins.
memory-limit = Le programme a été arrêté parce que ses rangs ont demandé ensemble plus de { $gibibytes } Gio de mémoire
    .help = utilisez moins de rangs ou des tableaux plus petits, ou faites allouer à chaque rang sa seule part.
python-cannot-wait = Python a besoin de mémoire partagée ou de JavaScript Promise Integration, et cette page n’a ni l’une ni l’autre
    .help = ouvrez le labo dans son propre onglet, ou utilisez Chrome 137, Firefox 153, Safari 27 ou plus récent. C et C++ fonctionnent ici.
cannot-wait-here = Dans ce navigateur, un rang ne peut pas attendre dans un bloc `catch` ni au fond d’une récursion
    .help = ce n’est pas une erreur de votre programme. Ouvrez le labo dans son propre onglet, ou utilisez Chrome 137, Firefox 153, Safari 27 ou plus récent.
no-room-to-start = Le navigateur n’a pas la place de démarrer { $ranks ->
        [1] un rang
       *[other] { $ranks } rangs
    } ({ $reason })
    .help = réduisez le nombre de rangs ou les tableaux statiques, ou fermez d’autres onglets, puis relancez.
runtime-out-of-memory = Le rang n’a plus de mémoire pour les messages et les requêtes
    .help = cherchez une boucle qui envoie plus vite qu’on ne reçoit, ou qui lance des requêtes sans jamais les terminer.
worker-died = Un worker du labo a échoué ({ $reason })
    .help = votre programme n’est pas en faute. Relancez : le labo démarre un nouveau worker.
guest-refused = Ce navigateur ne peut pas exécuter le programme compilé ({ $reason })
    .help = votre programme n’est pas en faute. Essayez un Chrome ou un Firefox récent.
runner-not-loaded = La partie du labo qui exécute les programmes n’a pas pu être chargée ({ $reason })
    .help = vérifiez la connexion et relancez. Si le labo a été mis à jour entre-temps, rechargez la page.
no-shared-memory = L’exécution demande la mémoire partagée, réservée aux pages isolées (cross-origin isolated)
    .help = laissez le transport sur `auto`, ou ouvrez le labo dans un onglet à part.
